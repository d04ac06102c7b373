// `lines`, `items` and `jsonLines`, with `split` and `JSON.parse` as the oracles.
import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { drain, host, outcomeOf, tasks, watch } from '../support/virtual-page.js';

const { items, jsonLines } = await import('slicewise/json');
const { filter, find, forEach, lines, map, sort } = tasks;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const holds = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: 31, numRuns });
const bytesOf = (text) => new TextEncoder().encode(text);
const upTo = (length) => Array.from({ length }, (_, index) => index);
const all = (source, options) => outcomeOf(map(source, (item) => item, options));
const reason = new Error('stop');

async function* streamOf(chunks) {
  yield* chunks;
}

async function* endless(start, chunk) {
  yield start;
  for (;;) yield chunk;
}

async function iterated(source) {
  const seen = [];
  for await (const item of source) seen.push(item);
  return seen;
}

/** The text whole, and its bytes in chunks whose sizes repeat. */
function cuts(text, sizes) {
  const bytes = bytesOf(text);
  const chunks = [];
  for (let start = 0; start < bytes.length; start += chunks.at(-1).length) {
    chunks.push(bytes.subarray(start, start + sizes[chunks.length % sizes.length]));
  }
  return [text, streamOf(chunks)];
}

const sizes = fc.array(fc.constantFrom(1, 1, 2, 3, 5, 13, 40), { minLength: 1 });
const mark = fc.constantFrom('', '\ufeff');

test('lines gives what split gives, wherever the text is cut', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a é😀\r\n\n\ufeff\u2028', '\r\n') });
  return holds(200, text, sizes, async (text, sizes) => {
    const value = text.replace(/^\ufeff/, '').split(/\r?\n/);
    if (value.at(-1) === '') value.pop();
    for (const input of cuts(text, sizes)) assert.deepEqual(await all(lines(input)), { value });
    assert.deepEqual(await outcomeOf(iterated(lines(text))), { value });
  });
});

const key = fc.constantFrom('a', 'b', '0', '', '__proto__', 'length', '"]');
const { value: json } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(0, -1.5, null, true, '', 'é"],\\'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));

test('items gives the array that JSON.parse has at the path, or says that there is none', () =>
  holds(
    400,
    json,
    fc.array(fc.nat(), { maxLength: 3 }),
    mark,
    sizes,
    async (top, turns, mark, sizes) => {
      const text = JSON.stringify(top, null, turns.length % 2);
      let value = JSON.parse(text);
      const path = turns.map((turn) => {
        const keys = Object(value) === value ? Object.keys(value) : [];
        const next = keys.length > 0 && turn % 8 ? keys[turn % keys.length] : 'constructor';
        value = keys.includes(next) ? value[next] : undefined;
        return next === '0' ? 0 : next;
      });
      const [whole, cut] = await Promise.all(
        cuts(mark + text, sizes).map((input) => all(items(input, { path }))),
      );
      assert.deepEqual(cut, whole);
      if (Array.isArray(value)) assert.deepEqual(whole, { value });
      else assert.match(String(whole.error), /^TypeError: items: the path .* leads to no array/);
    },
  ));

test('items refuses what JSON.parse refuses, also outside the array', () =>
  holds(
    200,
    json,
    fc.nat(),
    fc.constantFrom('', ...',:[]{}"x'),
    sizes,
    async (value, place, added, sizes) => {
      const good = JSON.stringify({ before: value, rows: [value, value], after: value });
      const text =
        good.slice(0, place % good.length) + added + good.slice((place % good.length) + 1);
      const { value: parsed } = await outcomeOf((async () => JSON.parse(text))());
      for (const input of cuts(text, sizes)) {
        const outcome = await all(items(input, { path: ['rows'] }));
        if (Array.isArray(parsed?.rows)) assert.deepEqual(outcome, { value: parsed.rows });
        else assert.match(String(outcome.error), /^(Syntax|Type)Error: items: /);
      }
    },
  ));

test('an error of the path names the key, and comes without reading on', async () => {
  const path = ['data', 'rows'];
  for (const [start, problem] of [
    ['"', 'the top value is a string'],
    ['{"data":null,', '"data" is null'],
    ['{"data":{"rows":{', '"rows" is an object'],
    ['{"data":{"row":[]},', '"rows" is missing'],
    ['{"data":{"rows":[1],"rows":[', '"rows" occurs twice'],
  ]) {
    const { error } = await all(items(endless(start, ' '.repeat(1e5)), { path }));
    assert.equal(error.message, `items: the path ["data","rows"] leads to no array: ${problem}`);
  }
  assert.throws(() => items('[]', { path: 'rows' }), /options.path must be an array of keys/);
  assert.throws(() => items('[]', ['rows']), /items: options.0 is unknown; use path/);
  assert.match((await all(items('[1]\n[2]'))).error.message, /as in JSON Lines/);
});

test('jsonLines gives the value of each line, up to the first mistake, whose line it names', () => {
  const long = JSON.stringify(upTo(600));
  const line = fc.oneof(
    { weight: 4, arbitrary: json.map((value) => JSON.stringify(value)) },
    fc.constantFrom('', ' \t', ' 1 ', ' '.repeat(2001), long, long.slice(0, -1), '{"a":', '1 2'),
  );
  const end = fc.constantFrom('\n', '\r\n');
  return holds(100, fc.array(line), end, mark, sizes, async (texts, end, mark, sizes) => {
    const expected = [];
    const bad = texts.findIndex((text) => {
      try {
        if (text.trim()) expected.push(JSON.parse(text));
        return false;
      } catch {
        return true;
      }
    });
    for (const input of cuts(mark + texts.join(end), sizes)) {
      const seen = [];
      const { error } = await outcomeOf(forEach(jsonLines(input), (value) => seen.push(value)));
      assert.deepEqual(seen, expected);
      if (bad < 0) assert.equal(error, undefined);
      else
        assert.match(
          String(error),
          new RegExp(`^SyntaxError: jsonLines: line ${bad + 1}: unexpected`),
        );
    }
  });
});

test('an abort by the last visit counts before a mistake in the text that follows', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const loop = forEach(items('[1,'), () => controller.abort(reason), { signal });
  assert.deepEqual(await outcomeOf(loop), { error: reason });
});

test('a line of JSON is nested no deeper than a document', async () => {
  for (const text of ['['.repeat(1001) + ']'.repeat(1001), '['.repeat(1999)]) {
    assert.match(
      String((await all(jsonLines(`1\n${text}`))).error),
      /^RangeError: .* line 2: .* deep/,
    );
  }
});

/** Each source, and a text in which it finds these strings. Any of those texts can go on. */
const SOURCES = [
  [lines, (words) => words.map((word) => `${word}\n`).join(''), ''],
  [jsonLines, (words) => words.map((word) => `"${word}"\n`).join(''), ''],
  [items, (words) => `[${words.map((word) => `"${word}",`).join('')}`, '"end"]'],
];

for (const [source, startOf, ending] of SOURCES) {
  const { name } = source;
  const words = upTo(30_000).map((index) => `wörd ${index}`);
  const textOf = (some) =>
    startOf(ending ? some.slice(0, -1) : some) + ending.replace('end', some.at(-1));
  const text = textOf(words);
  const bytes = bytesOf(text);

  test(`${name} reads every kind of input, and progress counts its bytes`, async () => {
    const size = bytes.length;
    for (const [input, ...last] of [
      [text, text.length, text.length],
      [bytes, size, size],
      [Promise.resolve(new Response(bytes, { headers: { 'content-length': size } })), size, size],
      [Readable.from([bytes]), size, undefined],
    ]) {
      const reports = [];
      const onProgress = (...report) => reports.push(report);
      const visit = (word, index) => host.spend(0.01) ?? words[index] === word;
      const { value } = await outcomeOf(filter(source(input), visit, { onProgress }));
      assert.equal(value.length, words.length);
      assert.deepEqual(reports.at(-1), last);
      assert.ok(reports.length > 10);
      assert.ok(reports.slice(1).every(([done], index) => done > reports[index][0]));
    }
  });

  test(`${name} is sliced under a loop, under sort and under for await`, async () => {
    const some = source(textOf(words.slice(0, 100)));
    async function iterate() {
      for await (const _ of some) host.spend(1);
    }
    for (const start of [() => forEach(some, () => host.spend(1)), iterate]) {
      watch(start());
      const turns = await drain();
      assert.ok(turns.length >= 17 && Math.max(...turns) <= 6, `${turns}`);
    }
    assert.deepEqual(await outcomeOf(sort(some)), { value: words.slice(0, 100).sort() });
  });

  test(`${name} refuses bad statuses, bytes and inputs`, async () => {
    const cutShort = Uint8Array.of(...bytesOf(textOf(['a'])), 0xc3);
    for (const [input, message] of [
      [new Response(text, { status: 500 }), 'the Response has the status 500'],
      [Buffer.from(text, 'latin1'), 'the input is not UTF-8'],
      [cutShort, 'the input is not UTF-8'],
      [42, 'input must be a string'],
    ]) {
      for (const { error } of [
        await all(source(input)),
        await outcomeOf(iterated(source(input))),
      ]) {
        assert.ok(error.message.startsWith(`${name}: ${message}`), error.message);
      }
    }
  });

  test(`${name} reads a text again, and refuses to read a stream again`, async () => {
    const short = textOf(['a', 'b']);
    for (const input of [short, { [Symbol.asyncIterator]: () => streamOf([short]) }]) {
      const again = source(input);
      await outcomeOf(find(again, Boolean));
      assert.deepEqual(await all(again), { value: ['a', 'b'] });
    }
    for (const stream of [new Response(short).body, streamOf([short])]) {
      const once = source(stream);
      await outcomeOf(find(once, Boolean));
      const { error } = await all(once);
      assert.equal(error?.message, `${name}: the input has been read already`);
    }
  });

  test(`${name} does not take another source's items for pieces of text`, async () => {
    const { error } = await all(source(tasks.lines('1\n2\n')));
    assert.equal(error?.message, `${name}: input must be text, not a source of items`);
  });

  test(`${name} keeps the failure of its input for a loop that starts later`, async () => {
    const waiting = [Promise.reject(reason), new Readable().destroy(reason)].map((input) =>
      source(input),
    );
    await new Promise(setImmediate);
    for (const failed of waiting) assert.deepEqual(await all(failed), { error: reason });
  });

  test(`${name} closes its input however the loop is left`, async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const fail = () => Promise.reject(reason);
    async function breaks(given) {
      for await (const word of given) return word;
    }
    for (const [start, outcome, why] of [
      [(given) => find(given, (word) => word === 'b'), { value: 'b' }, undefined],
      [breaks, { value: 'a' }, undefined],
      [(given) => forEach(given, fail), { error: reason }, reason],
      [
        (given) => forEach(given, String, { signal, onProgress: () => controller.abort(reason) }),
        { error: reason },
        reason,
      ],
      [(given) => forEach(given, String, { signal }), { error: reason }, reason],
    ]) {
      const reasons = [];
      const download = new ReadableStream({
        start: (stream) => stream.enqueue(bytesOf(startOf(['a', 'b', 'c']))),
        cancel: (error) => reasons.push(error),
      });
      assert.deepEqual(await outcomeOf(start(source(download))), outcome);
      assert.deepEqual([reasons, download.locked], [[why], false]);
    }
  });

  test(`${name} takes 32,000,000 characters in an item, and refuses more`, async () => {
    const longest = 'x'.repeat(source === lines ? 32e6 : 32e6 - 2);
    const { value } = await all(source(textOf(['a', longest]).replaceAll('\n', '\r\n')));
    assert.equal(value[1].length, longest.length);
    const message =
      /^RangeError: \w+: (line 2|the item at position 5) is longer than 32000000 char/;
    assert.match(String((await all(source(textOf(['a', `${longest}x`])))).error), message);
    const { error } = await all(source(endless(`${startOf(['a'])}"`, longest.slice(-1e5))));
    assert.match(String(error), message);
  });

  test(`${name} holds neither the text nor more of it than the items that are kept`, async () => {
    const chunk = bytesOf(startOf(Array(100).fill('x'.repeat(1000))).replace('[', ''));
    const heap = [];
    async function* file() {
      yield startOf([]);
      for (let count = 0; count <= 200; count++) {
        if (count % 200 === 0) heap.push(collectGarbage() ?? process.memoryUsage().heapUsed);
        yield chunk;
      }
      yield ending;
    }
    const { value } = await outcomeOf(filter(source(file()), (_, index) => index % 100 === 1));
    assert.equal(value.length, 201);
    assert.ok(heap[1] - heap[0] < 5e6, `${heap[1] - heap[0]} bytes`);
  });
}

test('items keeps nothing of what lies beside the path', async () => {
  const heap = [];
  async function* file() {
    for (const [start, chunk] of [
      ['{"a":[', `"${'x'.repeat(1e5)}",`],
      ['0],"b":"', 'x'.repeat(1e5)],
    ]) {
      yield start;
      for (let count = 0; count <= 150; count++) {
        if (count % 150 === 0) heap.push(collectGarbage() ?? process.memoryUsage().heapUsed);
        yield chunk;
      }
    }
    yield '","rows":[1]}';
  }
  assert.deepEqual(await all(items(file(), { path: ['rows'] })), { value: [1] });
  assert.ok(Math.max(...heap) - heap[0] < 5e6, `${heap}`);
});

test('after one long batch, a loop reads the clock at every item of every later chunk', async () => {
  const chunk = `${'quick\n'.repeat(63)}${'slow\n'.repeat(32)}`;
  watch(
    forEach(lines(streamOf([chunk, chunk, chunk])), (line) => host.spend(line === 'slow' ? 4 : 0)),
  );
  assert.equal((await drain()).filter((ms) => ms > 9).length, 1);
});

test('5,000 loops that overlap their calls, and end in every way, leave the heap as it was', async () => {
  const { signal } = new AbortController();
  const options = { signal, concurrency: 2, onProgress() {} };
  const never = () => new Promise(() => {});
  const starts = [
    () => map(lines('a\nb\nc'), async (line) => line, options),
    () => find(items('[1,0]'), async (item) => item || never(), options),
    () => forEach(jsonLines('1\n2\n]'), async () => {}, options),
    () => forEach(lines('a\nb'), (_, index) => (index ? Promise.reject(reason) : never()), options),
    // An iterator that is dropped without being closed.
    () => lines('a\nb')[Symbol.asyncIterator]().next(),
  ];
  async function heapAfter(rounds) {
    for (let round = 0; round < rounds; round++) {
      const outcomes = upTo(500).map((index) => watch(starts[index % 5]()));
      await drain();
      assert.equal(outcomes.filter((outcome) => outcome.value).length, 300);
      assert.equal(outcomes.filter((outcome) => outcome.error).length, 200);
    }
    // The test runner forgets a promise only in a turn after it was collected.
    collectGarbage();
    await drain();
    collectGarbage();
    return process.memoryUsage().heapUsed;
  }
  const before = await heapAfter(2);
  const growth = (await heapAfter(8)) - before;
  assert.ok(growth < 2e6, `${growth} bytes`);
});
