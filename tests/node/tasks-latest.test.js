import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drain, host, outcomeOf, tasks, turn, watch } from '../support/virtual-page.js';

const { filter, latest, sort } = tasks;
const superseded = { value: undefined };

test('each call stops the search before it, which resolves to undefined', async () => {
  const words = Array.from({ length: 50 }, (_, index) => `${99 - index}`);
  const tested = [];
  const search = latest(async (signal, prefix) => {
    const matches = (word) => host.spend(1) ?? (tested.push(prefix) && word.startsWith(prefix));
    return sort(await filter(words, matches, { signal }), undefined, { signal });
  });
  const outcomes = [watch(search('9'))];
  await turn();
  outcomes.push(watch(search('5')), watch(search('55')));
  await drain();
  assert.deepEqual(outcomes, [superseded, superseded, { value: ['55'] }]);
  assert.deepEqual(tested, [...Array(5).fill('9'), ...Array(50).fill('55')]);
});

test('work that ignores its signal gives no stale result and no stale error', async () => {
  const call = latest((_, settle) => new Promise(settle));
  const outcomes = [
    call(() => {}),
    call((resolve) => host.setTimer(() => resolve('stale'), 20)),
    call((_, reject) => reject(new Error('stale'))),
    call((resolve) => host.setTimer(() => resolve('fresh'), 10)),
  ].map(watch);
  await drain();
  assert.deepEqual(outcomes, [superseded, superseded, superseded, { value: 'fresh' }]);
});

test("the latest call's errors reject, an abort from elsewhere too", async () => {
  const call = latest((_, work) => work());
  const signal = AbortSignal.abort();
  assert.equal((await outcomeOf(call(() => JSON.parse('{')))).error.name, 'SyntaxError');
  const aborted = await outcomeOf(call(() => sort([], undefined, { signal })));
  assert.deepEqual(aborted, { error: signal.reason });
  assert.deepEqual(await outcomeOf(call(() => 'still works')), { value: 'still works' });
});

test('a generator is run in slices, and closed when it is superseded', async () => {
  const closed = [];
  const count = latest(function* (_, limit) {
    try {
      for (let step = 0; step < limit; step++) yield host.spend(1);
      return limit;
    } finally {
      closed.push(limit);
    }
  });
  const first = watch(count(Infinity));
  await turn();
  const second = watch(count(12));
  assert.deepEqual(await drain(), [5, 5, 2]);
  assert.deepEqual([first, second, closed], [superseded, { value: 12 }, [Infinity, 12]]);
});

test('it passes on `this`, can call itself, and leaves other functions alone', async () => {
  function work(_, depth) {
    if (depth > 0) this.inner = watch(this.call(depth - 1));
    return this.name;
  }
  const [one, other] = ['one', 'other'].map((name) => ({ name, call: latest(work) }));
  const outcomes = [watch(other.call(0)), watch(one.call(1))];
  await drain();
  assert.deepEqual([...outcomes, one.inner], [{ value: 'other' }, superseded, { value: 'one' }]);
});

test('work that is no function is refused at once', () => {
  const message = /^latest: work must be a function, not \[object Promise]/;
  assert.throws(() => latest(Promise.resolve()), { name: 'TypeError', message });
});

test('wrong options are refused at once', () => {
  assert.throws(() => latest(String, { finish: 1 }), /^TypeError: latest: options\.finish must/);
  assert.throws(() => latest(String, { finnish: true }), /options\.finnish is unknown/);
});

test('with finish, input that changes faster than the work still gives results', async () => {
  const count = latest(
    function* (_, input) {
      for (let step = 0; step < 150; step++) yield host.spend(1);
      if (input === 3) throw 'broken';
      return input;
    },
    { finish: true },
  );
  const outcomes = [];
  for (let input = 0; input < 6; input++) {
    outcomes.push(watch(count(input)));
    for (const end = host.time + 95; host.time < end; ) await turn();
  }
  await drain();
  const [first, second, last] = [0, 1, 5].map((value) => ({ value }));
  assert.deepEqual(outcomes, [first, second, superseded, { error: 'broken' }, { value: 4 }, last]);
});

test('with finish, a later call leaves the signal of a result alone', async () => {
  const call = latest((signal) => signal, { finish: true });
  const signals = await Promise.all([call(), call()]);
  assert.deepEqual([signals[0].aborted, signals[1].aborted], [false, false]);
});

test('abort ends the calls with undefined, and the function works afterwards', async () => {
  for (const finish of [false, true]) {
    const signals = [];
    const work = (signal, items) => signals.push(signal) && filter(items, Boolean, { signal });
    const search = latest(work, { finish });
    search.abort();
    const outcomes = [watch(search([1])), watch(search([2]))];
    search.abort();
    await drain();
    assert.deepEqual(outcomes, [superseded, superseded]);
    assert.deepEqual(
      signals.map(({ aborted }) => aborted),
      finish ? [true] : [true, true],
    );
    assert.deepEqual(await outcomeOf(search([3])), { value: [3] });
  }
});

test('a call from a listener of the aborted signal is the newest', async () => {
  let fromListener;
  const call = latest(async (signal, name) => {
    if (name === 'first') signal.onabort = () => (fromListener = watch(call('listener')));
    return name;
  });
  const outcomes = [watch(call('first')), watch(call('second'))];
  await drain();
  assert.deepEqual([...outcomes, fromListener], [superseded, superseded, { value: 'listener' }]);
});
