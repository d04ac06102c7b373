import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundledSize } from '../bench/sizes.js';

test('the main entry, with wasm and fallback, is at most 12,000 bytes gzipped', () => {
  const bytes = bundledSize('slicewise');
  assert.ok(bytes <= 12_000, `${bytes} bytes`);
});
