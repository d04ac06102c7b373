// The rewriter under libFuzzer and the sanitizers, starting from random modules.
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, run } from '../../js/tools/shell.js';
import { buildPreset } from '../../js/tools/toolchains.js';
import { collected, stubborn, subject } from '../support/wasm/modules.js';
import { writeRandomModules } from './random-modules.js';

test('no input makes the rewriter misbehave', () => {
  const folder = buildPreset('sanitize', ['rewriter_fuzz']);
  const corpus = join(root, 'build/wasm/corpus');
  rmSync(corpus, { recursive: true, force: true });
  writeRandomModules(corpus);
  writeFileSync(join(corpus, 'subject'), subject);
  writeFileSync(join(corpus, 'stubborn'), stubborn);
  writeFileSync(join(corpus, 'collected'), collected);
  const flags = [`-artifact_prefix=${folder}/`, '-seed=1', '-verbosity=0'];
  // First the whole modules, and then short inputs, of which many more can be tried.
  for (const pass of [['-runs=1000'], ['-max_len=200', '-runs=50000']]) {
    assert.doesNotThrow(() => run(join(folder, 'rewriter_fuzz'), [...flags, ...pass, corpus]));
  }
});
