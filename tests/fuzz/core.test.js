import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { buildFuzzer } from './fuzzer.js';

const RUNS = 10_000;

test('the core agrees with the model on a short seeded pass of the fuzzer', () => {
  const [program, ...flags] = buildFuzzer();
  const { status, stderr } = spawnSync(program, [...flags, '-seed=1', `-runs=${RUNS}`], {
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr.slice(-5000));
  assert.match(stderr, new RegExp(`Done ${RUNS} runs`));
});
