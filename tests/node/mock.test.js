// The mock under React, and where it differs from the peer's on purpose.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { beforeEach, test } from 'node:test';
import mock from 'slicewise/unstable_mock';

const { log, unstable_advanceTime: advanceTime, unstable_clearLog: clearLog } = mock;
const schedule = (value, delay) => mock.unstable_scheduleCallback(3, () => log(value), { delay });
function flushed() {
  mock.unstable_flushAllWithoutAsserting();
  return clearLog();
}

function Item({ name }) {
  log(name);
  return name;
}

beforeEach(() => mock.reset());

test('react-test-renderer renders a transition step by step, and a click gets ahead', () => {
  const require = createRequire(import.meta.url);
  const fromRenderer = createRequire(require.resolve('react-test-renderer'));
  for (const name of ['scheduler', 'scheduler/unstable_mock']) {
    require.cache[fromRenderer.resolve(name)] = { exports: mock, loaded: true };
  }
  const { createElement: h, startTransition } = require('react');
  // Keeps the renderer from warning that it is deprecated.
  globalThis.IS_REACT_NATIVE_TEST_ENVIRONMENT = true;
  const { create } = require('react-test-renderer');

  const list = (...names) => names.map((name) => h(Item, { key: name, name }));
  const renderer = create(list('a'), { unstable_isConcurrent: true });
  assert.equal(renderer.toJSON(), null);
  assert.deepEqual(flushed(), ['a']);

  startTransition(() => renderer.update(list('b', 'c', 'd')));
  mock.unstable_flushNumberOfYields(2);
  assert.deepEqual([clearLog(), renderer.toJSON()], [['b', 'c'], 'a']);
  assert.deepEqual([flushed(), renderer.toJSON()], [['d'], ['b', 'c', 'd']]);

  startTransition(() => renderer.update(list('e', 'f')));
  mock.unstable_flushNumberOfYields(1);
  renderer.unstable_flushSync(() => renderer.update(list('click')));
  assert.deepEqual([clearLog(), renderer.toJSON()], [['e', 'click'], 'click']);
});

test('the second of two delayed tasks runs when the first was cancelled', () => {
  const first = schedule('first', 10);
  schedule('second', 20);
  mock.unstable_cancelCallback(first);
  advanceTime(10);
  assert.equal(mock.unstable_hasPendingWork(), false);
  advanceTime(10);
  assert.deepEqual(flushed(), ['second']);
});

test('it goes on working after a delay has ended during a task', () => {
  schedule('delayed', 10);
  schedule('first');
  assert.deepEqual(flushed(), ['first']);
  mock.unstable_scheduleCallback(3, () => advanceTime(10));
  assert.deepEqual(flushed(), ['delayed']);
  schedule('later');
  assert.deepEqual(flushed(), ['later']);
});

test('reset leaves nothing for the next test', () => {
  schedule('ready');
  schedule('delayed', 50);
  log('old');
  advanceTime(5);
  mock.reset();
  assert.deepEqual([mock.unstable_now(), mock.unstable_hasPendingWork()], [0, false]);
  schedule('new');
  advanceTime(100);
  assert.deepEqual(flushed(), ['new']);
});

test('misuse is refused with its cause, and no task is lost', () => {
  for (const misuse of [mock.reset, mock.unstable_flushExpired]) {
    mock.unstable_scheduleCallback(3, () => misuse());
    schedule('next');
    assert.throws(flushed, /already flushing/);
    assert.deepEqual(flushed(), ['next']);
  }
  for (const time of [undefined, Number.NaN, '5']) {
    assert.throws(() => advanceTime(time), { name: 'TypeError', message: /milliseconds/ });
  }
  schedule('value');
  assert.throws(mock.unstable_flushAll, /A task logged/);
  assert.throws(mock.unstable_flushAll, /needs an empty log/);
});

test("React 17's silenced console silences the log and the clock too", () => {
  const original = console.log;
  console.log = function disabledLog() {};
  log('second render');
  advanceTime(5);
  console.log = original;
  assert.deepEqual([clearLog(), mock.unstable_now()], [[], 0]);
});
