import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundledSize } from '../bench/sizes.js';

test('the main entry, with wasm and fallback, is at most 14,000 bytes gzipped', () => {
  const bytes = bundledSize('slicewise');
  assert.ok(bytes <= 14_000, `${bytes} bytes`);
});
