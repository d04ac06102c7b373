import assert from 'node:assert/strict';
import { test } from 'node:test';
import { host, outcomeOf, tasks } from '../support/virtual-page.js';

const { forEach, sort, stages } = tasks;
const spendOne = () => host.spend(1);

/** The stages of one bar, and each share that the bar was given. */
function bar(weights) {
  const shares = [];
  const onProgress = (done, total) => shares.push(done / total);
  return [shares, ...stages({ onProgress }, weights)];
}

const assertRises = (shares) =>
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );

test('jobs in a row fill their shares of one bar, up to exactly 1', async () => {
  const [shares, first, second, third] = bar([0.1, 0.2, 0.7]);
  await outcomeOf(forEach(Array(100), spendOne, first));
  assert.ok(shares.length > 4 && Math.abs(shares.at(-1) - 0.1) < 1e-9, `${shares}`);
  await outcomeOf(sort([3, 1, 2], undefined, second));
  await outcomeOf(forEach([], spendOne, third));
  assertRises(shares);
  assert.equal(shares.at(-1), 1);
});

test('jobs that overlap fill the bar only when both have ended', async () => {
  const [shares, ...options] = bar([1, 1]);
  const jobs = [400, 100].map((length, at) => forEach(Array(length), spendOne, options[at]));
  const { value } = await outcomeOf(jobs[1].then(() => shares.at(-1)));
  assert.ok(value > 0.5 && value < 0.7, `${value}`);
  assertRises(shares);
  assert.equal(shares.at(-1), 1);
});

test('the bar never moves back, as when a total grows or a stage is tried again', () => {
  const [shares, first, second] = bar([1, 1]);
  first.onProgress(1, 2);
  first.onProgress(2, 8);
  first.onProgress(3, undefined);
  first.onProgress(9, 8);
  second.onProgress(1, 2);
  first.onProgress(0, 8);
  assert.deepEqual(shares, [0.25, 0.25, 0.25, 0.5, 0.75, 0.75]);
});

test('a stage that is skipped, or has no total, is full once a later stage reports', async () => {
  const [shares, unknown, , last] = bar([1, 1, 2]);
  await outcomeOf(forEach([1, 2].values(), spendOne, unknown));
  last.onProgress(1, 2);
  assert.deepEqual(shares, [0, 0.75]);
});

test('a stage can have stages', () => {
  const [shares, , second] = bar([1, 1]);
  stages(second, [1, 3])[0].onProgress(1, 1);
  assert.deepEqual(shares, [0.625]);
});

test('each stage has the other options, and no listener if none was given', () => {
  const options = { signal: AbortSignal.abort(), priority: 'low' };
  assert.deepEqual(stages(options, [1, 0]), [options, options]);
  assert.deepEqual(stages(undefined, [1]), [{}]);
  const [{ onProgress, ...others }] = stages({ ...options, onProgress() {} }, [1]);
  assert.deepEqual(others, options);
});

test('wrong arguments are named', () => {
  for (const weights of [undefined, 2, [], [0], [2, -1], [1, NaN], [Infinity], ['1']]) {
    assert.throws(() => stages({}, weights), /^TypeError: stages: weights must be an array of/);
  }
  assert.throws(() => stages(AbortSignal.abort(), [1]), /^TypeError: stages: options must be/);
  assert.throws(() => stages({ onProgres() {} }, [1]), /options.onProgres is unknown/);
});
