// Other code changes the array of a job while that job is paused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { observable } from 'mobx';
import { drain, host, outcomeOf, tasks, turn, watch } from '../support/virtual-page.js';

const { filter, find, forEach, map } = tasks;
const { stringify } = await import('slicewise/json');
const LENGTH = 200;
const spoiled = /^Error: The array (shrank from \d+ to \d+ items|had its items moved) while/;

const scrambled = (index) => (index * 73) % LENGTH;
const ITEMS = {
  objects: (index) => ({ key: scrambled(index), id: index }),
  strings: (index) => `row ${index * 73} of ${scrambled(index)}`,
  numbers: (index) => scrambled(index) + index / 1000,
};
const rowsOf = (make, length = LENGTH) => Array.from({ length }, (_, index) => make(index));
const byText = (a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
const slowly = () => host.spend(1);

/** Starts a job, and changes its array after two slices. */
async function changeMidway(rows, change, start = (rows) => forEach(rows, slowly)) {
  const outcome = watch(start(rows));
  await turn();
  await turn();
  change(rows);
  await drain();
  return outcome;
}

const MOVES = {
  shift: (rows) => rows.shift(),
  pop: (rows) => rows.pop(),
  'a new length of 0': (rows) => (rows.length = 0),
  unshift: (rows, fresh) => rows.unshift(fresh),
  'a splice that removes': (rows) => rows.splice(3, 2),
  'a splice that inserts': (rows, fresh) => rows.splice(3, 0, fresh),
  'a shift and a push': (rows, fresh) => rows.push(fresh) && rows.shift(),
  'an unshift and a pop': (rows, fresh) => rows.unshift(fresh) && rows.pop(),
  'an insertion and a push': (rows, fresh) => rows.splice(100, 0, fresh) && rows.push(null),
  'a removal and two pushes': (rows, fresh) => rows.splice(3, 1) && rows.push(fresh, null),
  'a window that slides far': (rows, fresh) => rows.push(...rows.splice(0, 150).fill(fresh)),
  sort: (rows) => rows.sort(byText),
  reverse: (rows) => rows.reverse(),
};

for (const [kind, make] of Object.entries(ITEMS)) {
  for (const [name, move] of Object.entries(MOVES)) {
    test(`${kind}: ${name} rejects`, async () => {
      const { error } = await changeMidway(rowsOf(make), (rows) => move(rows, make(LENGTH + 0.5)));
      assert.match(`${error}`, spoiled);
    });
  }

  test(`${kind}: items that are pushed or replaced are visited`, async () => {
    const rows = rowsOf(make);
    const seen = [];
    function change() {
      for (let index = 0; index < LENGTH; index++) rows[index] = make(LENGTH + index + 0.5);
      rows.push(make(0.5), make(1.5));
    }
    await changeMidway(rows, change, () => forEach(rows, (row) => slowly(seen.push(row))));
    assert.deepEqual(seen.slice(10), rows.slice(10));
  });
}

/** Takes a millisecond to write. */
const slowRow = (index) => ({ ...ITEMS.objects(index), slow: { toJSON: () => slowly() ?? index } });

for (const [name, move] of Object.entries(MOVES)) {
  test(`stringify: ${name} rejects, in an inner array and in an outer one`, async () => {
    const inner = rowsOf(slowRow);
    const change = (rows) => move(rows, slowRow(LENGTH));
    const { error } = await changeMidway(inner, change, () => stringify({ lists: [inner] }));
    assert.match(`${error}`, spoiled);
    const outer = [{ list: rowsOf(slowRow) }, ...rowsOf(ITEMS.objects)];
    assert.match(`${(await changeMidway(outer, change, stringify)).error}`, spoiled);
  });
}

test('stringify writes what other code has pushed or replaced, but not what a toJSON pushes', async () => {
  const rows = rowsOf(slowRow);
  function change() {
    rows.fill(null, 20);
    rows.push('pushed');
  }
  assert.deepEqual(await changeMidway(rows, change, stringify), { value: JSON.stringify(rows) });

  const growing = () => {
    const list = rowsOf(() => ({ toJSON: () => slowly() ?? list.push(0) }), 20);
    return list;
  };
  assert.deepEqual(await outcomeOf(stringify(growing())), { value: JSON.stringify(growing()) });
});

test('stringify lets an array change that it has finished or not begun', async () => {
  const [before, after] = [rowsOf(slowRow, 3), rowsOf(slowRow, 3)];
  const value = [before, rowsOf(slowRow), after];
  const expected = JSON.stringify([before, value[1], []]);
  const empty = () => before.splice(0) && after.splice(0);
  assert.deepEqual(await changeMidway(value, empty, stringify), { value: expected });
});

test('a row that is dragged to the top rejects', async () => {
  const drag = (rows) => rows.unshift(...rows.splice(50, 1));
  assert.match(`${(await changeMidway(rowsOf(ITEMS.objects), drag)).error}`, spoiled);
});

test('numbers that repeat, or count, show an insertion and a reversal', async () => {
  for (const make of [(index) => index, (index) => index % 7]) {
    for (const move of [MOVES.unshift, MOVES.reverse]) {
      const { error } = await changeMidway(rowsOf(make), (rows) => move(rows, -1));
      assert.match(`${error}`, spoiled);
    }
  }
});

test('every loop notices, whatever its visitor and its kind of array', async () => {
  const wait = () => new Promise((resolve) => host.setTimer(resolve, 1));
  function* steps() {
    yield host.spend(1);
  }
  const KINDS = [
    (rows) => rows,
    (rows) => Float64Array.from(rows),
    (rows) => observable(rows),
    (rows) => ({ ...rows, length: rows.length, [Symbol.iterator]: Array.prototype.values }),
  ];
  for (const loop of [forEach, map, filter, find]) {
    for (const visit of [slowly, wait, steps]) {
      for (const kind of KINDS) {
        const reverse = (rows) => Array.prototype.reverse.call(rows);
        const rows = kind(rowsOf(ITEMS.numbers));
        const { error } = await changeMidway(rows, reverse, () => loop(rows, visit));
        assert.match(`${error}`, spoiled);
      }
    }
  }
});

test('a short array is watched too', async () => {
  for (const rows of [
    [{ a: 1 }, { b: 2 }, { c: 3 }],
    [3, 1, 4, 2, 5],
  ]) {
    const start = () => forEach(rows, () => host.spend(2.5 * rows.length));
    const { error } = await changeMidway(rows, () => rows.sort(byText).reverse(), start);
    assert.match(`${error}`, spoiled);
  }
});

test('changes before the first item, and after the last, do no harm', async () => {
  const rows = [1, 2, 3, 4];
  const doubled = watch(map(rows, (row) => host.spend(5) ?? 2 * row, { onProgress() {} }));
  rows.shift();
  for (const _ of rows) await turn();
  rows.length = 0;
  await drain();
  assert.deepEqual(doubled, { value: [4, 6, 8] });
});

test('an array may be cleared while its last item awaits', async () => {
  const rows = [1, 2, 3];
  async function visit(row) {
    await null;
    if (row === 3) rows.length = 0;
  }
  assert.deepEqual(await outcomeOf(forEach(rows, visit)), { value: undefined });
});

test('a listener of progress counts as other code', async () => {
  const rows = rowsOf(ITEMS.objects);
  const { error } = await outcomeOf(forEach(rows, slowly, { onProgress: () => rows.shift() }));
  assert.match(`${error}`, spoiled);
});

test('counting evenly spaced numbers up never rejects, whatever their type', async () => {
  for (const make of [(index) => index / 10, BigInt, String]) {
    const countUp = (rows) =>
      rows.forEach((_, index) => void rows.splice(index, 1, make(index + 1)));
    assert.deepEqual(await changeMidway(rowsOf(make), countUp), { value: undefined });
  }
});

test("a generator visitor's own changes are its own affair", async () => {
  const rows = rowsOf(ITEMS.numbers, 20);
  function* visit() {
    yield host.spend(3);
    rows.pop();
    yield host.spend(3);
  }
  assert.deepEqual(await outcomeOf(forEach(rows, visit)), { value: undefined });
});

test('replacing a stretch of items in place never rejects', async () => {
  const shared = rowsOf(ITEMS.objects, 3);
  const MAKERS = [...Object.values(ITEMS), (i) => i, (i) => i % 2, (i) => shared[i % 3], () => 0];
  const REPLACERS = [
    () => 0,
    (item) => (typeof item === 'object' ? { ...item } : item + 1),
    (item) => (typeof item === 'number' ? item - 3 : undefined),
    (item) => (typeof item === 'number' ? item * 2 : null),
    (item) => (typeof item === 'number' ? Math.round(item * 0.9) : Number.NaN),
    (item) => (shared.includes(item) ? shared.at(shared.indexOf(item) - 1) : Number(!item)),
  ];
  const index = fc.oneof(fc.nat(5), fc.nat(LENGTH), fc.integer({ min: LENGTH - 5, max: LENGTH }));
  const property = fc.asyncProperty(
    ...[fc.constantFrom(...MAKERS), fc.constantFrom(...REPLACERS), index, index, fc.nat(2)],
    async (make, replace, from, to, pushed) => {
      function change(rows) {
        for (let at = from; at < to; at++) rows[at] = replace(rows[at]);
        for (let count = 0; count < pushed; count++) rows.push(make(LENGTH + count));
      }
      const visit = (_, at) => host.spend(at < 15 ? 1 : 0);
      const outcome = await changeMidway(rowsOf(make), change, (rows) => forEach(rows, visit));
      assert.deepEqual(outcome, { value: undefined });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
