import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { clock, drain, host, outcomeOf, scheduler, tasks, watch } from '../support/virtual-page.js';

const { forEach, forEachRange } = tasks;
const numbers = (length) => [...Array(length).keys()];
const finished = { value: undefined };

/** Each form of loop, as a function that visits the indexes below `length`. */
const loops = {
  array: (length, visit, options) => forEach(numbers(length), visit, options),
  'typed array': (length, visit, options) =>
    forEach(Int32Array.from(numbers(length)), visit, options),
  iterable: (length, visit, options) => forEach(Array(length).keys(), visit, options),
  range: (length, visit, options) =>
    forEachRange(
      length,
      (start, end) => {
        assert.ok(start < end);
        for (let index = start; index < end; index++) visit(index, index);
      },
      options,
    ),
};

for (const [name, loop] of Object.entries(loops)) {
  const maxBatch = name === 'range' ? 256 : 32;

  test(`${name}: each item is visited once, in order, with its index`, async () => {
    for (const length of [0, 1, 2, 255, 256, 1000]) {
      const seen = [];
      const visit = (item, index) => {
        host.spend(0.01);
        return seen.push(item === index && index);
      };
      assert.deepEqual(await outcomeOf(loop(length, visit)), finished);
      assert.deepEqual(seen, numbers(length));
    }
  });

  test(`${name}: tiny items cost few reads of the clock, however coarse it is`, async () => {
    for (const step of [0, 0.1, 1]) {
      Object.assign(clock, { step, reads: 0 });
      loop(100_000, () => host.spend(0.0002));
      const turns = await drain();
      assert.ok(turns.length >= 4 && Math.max(...turns) < 6.1, `${turns}`);
      assert.ok(clock.reads < (name === 'range' ? 600 : 3400), `${clock.reads} reads`);
    }
  });

  test(`${name}: slow items are sliced from the first one, even at Immediate priority`, async () => {
    const levels = new Set();
    const visit = () => {
      host.spend(2);
      levels.add(scheduler.unstable_getCurrentPriorityLevel());
    };
    loop(10, visit, { priority: 'immediate' });
    assert.deepEqual(await drain(), [6, 6, 6, 2]);
    assert.deepEqual([...levels], [1]);
  });

  test(`${name}: items that turn slow overrun one slice, by at most ${maxBatch} of them`, async () => {
    const longest = [];
    for (const firstSlow of [511, 600, 766]) {
      loop(1100, (index) => host.spend(index < firstSlow ? 0 : 1));
      const [first, ...rest] = await drain();
      assert.equal(Math.max(...rest), 5);
      longest.push(first);
    }
    assert.deepEqual(longest, name === 'range' ? [256, 167, 129] : [32, 7, 5]);
  });

  test(`${name}: stretches of slow items give one long block, and no second`, async () => {
    loop(5 * 1040, (index) => host.spend(index % 1040 < 1000 ? 0 : 20));
    const long = (await drain()).filter((block) => block > 25);
    assert.equal(long.length, 1);
  });

  test(`${name}: a long wait does not count as a long block`, async () => {
    const wait = () => new Promise((resolve) => host.setTimer(resolve, 100));
    const first = (index) => (index === 0 ? wait() : undefined);
    await outcomeOf(name === 'range' ? forEachRange(10_000, first) : loop(10_000, first));
    assert.ok(clock.reads < 400, `${clock.reads} reads`);
  });

  test(`${name}: maxBatch sets another bound, down to 1`, async () => {
    for (const maxBatch of [1, 3, 100, 1000]) {
      let [reads, inBatch, largest] = [0, 0, 0];
      function visit() {
        inBatch = clock.reads === reads ? inBatch + 1 : 1;
        reads = clock.reads;
        largest = Math.max(largest, inBatch);
      }
      await outcomeOf(loop(5000, visit, { maxBatch }));
      assert.equal(largest, maxBatch);
    }
  });

  test(`${name}: an error ends the loop and rejects`, async () => {
    const error = new Error('item 700');
    let visits = 0;
    const visit = () => {
      if (++visits === 700) throw error;
    };
    assert.deepEqual(await outcomeOf(loop(1000, visit)), { error });
    assert.equal(visits, 700);
  });
}

test('steady items overrun a slice by little, at any cost and on any clock', async () => {
  for (const step of [0, 0.1, 1]) {
    for (const cost of [0.001, 0.007, 0.05, 0.24, 0.9]) {
      clock.step = step;
      loops.range(Math.round(60 / cost), () => host.spend(cost));
      const longest = Math.max(...(await drain()));
      assert.ok(
        longest <= 5.5 + cost + 2 * step,
        `${longest} ms for ${cost} ms on steps of ${step}`,
      );
    }
  }
});

/** How many ranges cover 20,000 rows, and the longest block. */
async function ranges(visit) {
  let calls = 0;
  forEachRange(20_000, (start, end) => {
    calls++;
    return visit(end - start);
  });
  const longest = Math.max(...(await drain()));
  return { calls, longest };
}
const sleep = (delay) => new Promise((resolve) => host.setTimer(resolve, delay));

test('ranges grow while a call has a cost of its own, on any clock', async () => {
  for (const step of [0, 0.1, 1]) {
    clock.step = step;
    for (const cost of [0.3, 3]) {
      const { calls, longest } = await ranges((size) => host.spend(cost + 0.002 * size));
      assert.ok(calls < 150 && longest < 6.5 + cost, `${calls} calls, ${longest} ms on ${step}`);
    }
  }
});

test('ranges grow after a first call that was slow', async () => {
  const costs = [60];
  assert.ok((await ranges(() => host.spend(costs.pop() ?? 0.3))).calls < 100);
});

test('ranges stop growing once their items outweigh the call, or fill the slice', async () => {
  const heavyItems = await ranges((size) => host.spend(0.3 + 0.05 * size));
  assert.ok(heavyItems.calls < 2000 && heavyItems.longest < 6, JSON.stringify(heavyItems));
  const heavyCall = await ranges((size) => host.spend(4 + 0.1 * size));
  assert.ok(heavyCall.longest < 11, JSON.stringify(heavyCall));
});

test('ranges grow although each waits for much longer than a slice, steadily or not', async () => {
  assert.equal((await ranges(() => sleep(60))).calls, 86);
  const delays = fc.sample(fc.integer({ min: 10, max: 100 }), { seed: 1, numRuns: 20_000 });
  const { calls } = await ranges(() => sleep(delays.pop()));
  assert.ok(calls < 200, `${calls} calls`);
});

test('ranges stay small when the visitor works on its items after an await', async () => {
  for (const wait of [() => null, () => sleep(1)]) {
    const { longest } = await ranges(async (size) => {
      await wait();
      host.spend(0.5 * size);
    });
    assert.ok(longest <= 10, `${longest} ms`);
  }
});

test('strings, maps, holes and arrays that change length go as in for...of', async () => {
  const grow = (items, item) => item < 600 && items.push(item + 1);
  const shrink = (items) => items.pop();
  const cases = [
    [() => 'a😀b'],
    [() => new Map([[1, 2]])],
    [() => Array(3)],
    [() => [0], grow],
    [() => numbers(1001), shrink],
  ];
  for (const [make, change] of cases) {
    const [expected, seen] = [[], []];
    const [plain, sliced] = [make(), make()];
    for (const item of plain) expected.push(item, change?.(plain, item));
    await outcomeOf(forEach(sliced, (item) => seen.push(item, change?.(sliced, item))));
    assert.deepEqual(seen, expected);
  }
});

test('an async visitor is awaited, item by item, and still sliced', async () => {
  const starts = [
    (visit) => forEach(numbers(12), visit),
    (visit) => forEach(new Set(numbers(12)), visit),
    (visit) => forEachRange(12, visit, { maxBatch: 1 }),
  ];
  for (const start of starts) {
    const log = [];
    const outcome = watch(
      start(async (index) => {
        log.push(index);
        await null;
        host.spend(1);
        log.push(index);
      }),
    );
    assert.deepEqual((await drain()).filter(Boolean), [5, 5, 2]);
    const pairs = numbers(12).flatMap((index) => [index, index]);
    assert.deepEqual([outcome, log], [finished, pairs]);
  }
});

test('an iterator is closed when the visitor fails, but not when it ends or fails itself', async () => {
  const error = new Error('failed');
  const fail = () => {
    throw error;
  };
  async function closings(next, visit) {
    let count = 0;
    const close = () => {
      count++;
      throw new Error('while closing');
    };
    const items = { [Symbol.iterator]: () => ({ next, return: close }) };
    return [await outcomeOf(forEach(items, visit)), count];
  }
  const more = () => ({ value: 1 });
  assert.deepEqual(await closings(more, fail), [{ error }, 1]);
  assert.deepEqual(await closings(more, async () => fail()), [{ error }, 1]);
  assert.deepEqual(await closings(fail, () => {}), [{ error }, 0]);
  assert.deepEqual(await closings(() => ({ done: true }), fail), [finished, 0]);
});

test('an array with an iterator of its own is visited in that order', async () => {
  class Stack extends Array {
    [Symbol.iterator]() {
      return this.toReversed().values();
    }
  }
  const seen = [];
  await outcomeOf(forEach(Stack.of(1, 2, 3), (item) => seen.push(item)));
  assert.deepEqual(seen, [3, 2, 1]);
});

test('a typed array that loses its buffer between slices rejects', async () => {
  const bytes = new Uint8Array(12);
  const outcome = watch(forEach(bytes, () => host.spend(1)));
  host.runSlice();
  structuredClone(bytes, { transfer: [bytes.buffer] });
  await drain();
  assert.match(`${outcome.error}`, /TypeError.*detached/);
});
