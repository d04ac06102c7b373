import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundledSize, wasmSize } from '../bench/sizes.js';

test('the main entry, with wasm and fallback, is at most 7,000 bytes gzipped', () => {
  const bytes = bundledSize('slicewise');
  assert.ok(bytes <= 7000, `${bytes} bytes`);
});

test("the core's wasm is at most 4,096 bytes, which older browsers compile synchronously", () => {
  const bytes = wasmSize('core');
  assert.ok(bytes <= 4096, `${bytes} bytes`);
});
