// `slicewise/json`, with the engine's own `JSON.parse` and `JSON.stringify` as the oracles.
import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { parse, stringify, stringifyStream } from 'slicewise/json';
import { configure, whenIdle } from 'slicewise/tasks';

const holds = (arbitrary, numRuns, check) =>
  fc.assert(fc.asyncProperty(arbitrary, check), { seed: 20, numRuns });
const bytesOf = (text) => new TextEncoder().encode(text);
const rows = (length) => Array.from({ length }, (_, id) => ({ id, name: `é "${id}"`, tags: [id] }));
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

const streamedText = (value, options) => new Response(stringifyStream(value, options)).text();

async function* streamOf(...chunks) {
  yield* chunks;
}

/** The value, with the order of its keys, or else the kind of error. */
async function outcome(work) {
  try {
    const value = await work();
    return { value, order: JSON.stringify(value) };
  } catch (error) {
    return { error: error.name };
  }
}

const blank = fc.constantFrom('', '', '', ' ', '\n\t\r ');
const padded = (token) => fc.tuple(blank, token, blank).map((parts) => parts.join(''));
const IN_STRINGS = [...'a,:[]{} é😀', '\\"', '\\\\', '\\n', '\\u0041', '\\ud83d', '\\ude00'];
const string = fc
  .array(fc.constantFrom(...IN_STRINGS), { maxLength: 4 })
  .map((parts) => `"${parts.join('')}"`);
const key = fc.oneof(
  string,
  fc.constantFrom('"a"', '""', '"1"', '"0"', '"__proto__"', '"toString"'),
);
const scalar = fc.constantFrom('0', '-0', '12.5e-3', '1E400', 'true', 'false', 'null');
const listOf = (member) => fc.array(member, { maxLength: 4 });
const { document } = fc.letrec((tie) => ({
  document: padded(fc.oneof({ maxDepth: 6 }, scalar, string, tie('array'), tie('object'))),
  array: listOf(tie('document')).map((items) => `[${items}]`),
  object: listOf(fc.tuple(padded(key), tie('document'))).map(
    (members) => `{${members.map((member) => member.join(':'))}}`,
  ),
}));
const damaged = fc
  .tuple(document, fc.nat(), fc.nat(1), fc.constantFrom('', ...',:[]{}"\\ 0.e-x\n'))
  .map(([text, place, lost, added]) => {
    const characters = [...text];
    characters.splice(place % text.length, lost, added);
    return characters.join('');
  });

/** The text whole, in two at every byte, and byte by byte. */
function everyCut(text) {
  const bytes = bytesOf(text);
  const halves = Array.from(bytes, (_, at) => streamOf(bytes.subarray(0, at), bytes.subarray(at)));
  return [text, ...halves, streamOf(...Array.from(bytes, (byte) => Uint8Array.of(byte)))];
}

test('a document gives what JSON.parse gives, wherever it is cut', () =>
  holds(document, 120, async (text) => {
    const expected = await outcome(() => JSON.parse(text));
    for (const input of everyCut(text))
      assert.deepEqual(await outcome(() => parse(input)), expected);
  }));

test("a damaged document fails where the engine's parser fails, wherever it is cut", () =>
  holds(damaged, 200, async (text) => {
    let message;
    try {
      JSON.parse(text);
      return;
    } catch (error) {
      ({ message } = error);
    }
    const errors = await Promise.all(everyCut(text).map((cut) => parse(cut).catch((e) => e)));
    const [{ position }] = errors;
    for (const error of errors) {
      assert.ok(error instanceof SyntaxError);
      assert.equal(error.position, position);
      assert.match(error.message, new RegExp(`at position ${position}\\b|is empty`));
    }
    // The engine names either the position, or the end, or the character.
    const stated = /at position (\d+)/.exec(message)?.[1];
    const token = /^Unexpected token '(.)'/s.exec(message)?.[1];
    if (stated) assert.equal(position, Number(stated));
    else if (token) assert.equal(text[position], token);
    else if (message.includes('end of JSON')) assert.equal(position, text.length);
  }));

const LARGE = {
  'a long array': rows(20_000),
  'a wide object': Object.fromEntries(rows(20_000).map((row) => [row.name, row])),
  'an array deep inside': { a: [1, { b: rows(20_000), c: 2 }, 3], d: undefined },
  'huge strings': ['😀', 'a😀', '\\', '"\u0001', '\ud83d'].map((unit) => unit.repeat(150_000)),
  'a typed array': { samples: Float32Array.from({ length: 50_000 }, (_, index) => index / 7) },
  'records with toJSON': rows(3000).map((row) => ({ toJSON: () => ({ row, at: new Date(0) }) })),
  'a huge key': { ['k"'.repeat(150_000)]: [1] },
};

for (const [name, value] of Object.entries(LARGE)) {
  test(`written and parsed in many slices: ${name}`, async (t) => {
    configure({ sliceLength: 1e-6 });
    t.after(() => configure({ sliceLength: 5 }));
    const text = JSON.stringify(value);
    let turns = 0;
    let next = setImmediate(function count() {
      turns++;
      next = setImmediate(count);
    });
    t.after(() => clearImmediate(next));
    assert.equal(await stringify(value), text);
    if (name !== 'a huge key') assert.ok(turns > text.length / 200_000, `${turns} turns`);
    turns = 0;
    assert.equal(JSON.stringify(await parse(text)), text);
    assert.ok(turns > text.length / 200_000, `${turns} turns`);
  });
}

test('members that are left out of the text are sliced too', async (t) => {
  const value = Object.fromEntries(rows(20_000).map((row) => [row.name, undefined]));
  const controller = new AbortController();
  Object.defineProperty(value, 'é "0"', { get: () => controller.abort() });
  const last = t.mock.fn();
  Object.defineProperty(value, 'last', { get: last, enumerable: true });
  await assert.rejects(stringify(value, { signal: controller.signal }), { name: 'AbortError' });
  assert.equal(last.mock.callCount(), 0);
});

test('a typed array that is transferred while it is written gives an error', async (t) => {
  configure({ sliceLength: 1e-6 });
  t.after(() => configure({ sliceLength: 5 }));
  const samples = new Float32Array(50_000);
  const writing = stringify(samples);
  for (let turn = 0; turn < 10; turn++) await new Promise(setImmediate);
  structuredClone(samples, { transfer: [samples.buffer] });
  await assert.rejects(writing, { name: 'TypeError', message: /detached/ });
});

test('a mistake far into a document has its position in the whole', async () => {
  const text = JSON.stringify(rows(20_000)).replace('"id":14000', '"id":tru');
  const position = text.indexOf('tru') + 3;
  const message = new RegExp(
    `^parse: unexpected "," in JSON at position ${position}, near .*:tru,`,
  );
  await assert.rejects(parse(text), { name: 'SyntaxError', message, position });
  await assert.rejects(parse('[😀]'), /unexpected "😀" in JSON at position 1/);
});

test('every kind of input is read, and progress ends at its size', async () => {
  const value = rows(2000);
  const text = JSON.stringify(value);
  const bytes = bytesOf(text);
  const size = bytes.length;
  const headers = { 'content-length': size };
  for (const [input, ...last] of [
    [text, text.length, text.length],
    [bytes, size, size],
    [bytes.buffer, size, size],
    [new DataView(bytesOf(`xx${text}x`).buffer, 2, size), size, size],
    [new Blob([text]), size, size],
    [new Response(text, { headers }), size, size],
    [new Response(text, { headers: { ...headers, 'content-encoding': 'br' } }), size, undefined],
    [new Blob([text]).stream(), size, undefined],
    [Readable.from([Buffer.from(text)]), size, undefined],
  ]) {
    const reports = [];
    assert.deepEqual(await parse(input, { onProgress: (...each) => reports.push(each) }), value);
    assert.deepEqual(reports.at(-1), last);
  }
  const written = [];
  await stringify(value, { onProgress: (done) => written.push(done) });
  assert.equal(written.splice(0).at(-1), text.length);
  await streamedText(value, { onProgress: (done) => written.push(done) });
  assert.equal(written.at(-1), text.length);
});

const byteByByte = (bytes) => streamOf(...Array.from(bytes, (byte) => Uint8Array.of(byte)));
const CITY = '["Zürich"]';
const NOT_UTF_8 = { name: 'TypeError', message: 'parse: the input is not UTF-8' };

test('bytes that are not UTF-8 are refused', async () => {
  const utf16 = () => Buffer.from(`\ufeff${CITY}`, 'utf16le');
  const endsInsideCharacter = Uint8Array.of(49, 0xe2);
  const others = [gzipSync(CITY), utf16(), utf16().swap16(), endsInsideCharacter];
  for (const bytes of [Buffer.from(CITY, 'latin1'), ...others]) {
    await assert.rejects(parse(bytes), NOT_UTF_8);
    await assert.rejects(parse(byteByByte(bytes)), NOT_UTF_8);
  }
  assert.equal(await parse(bytesOf('"\ufffd"')), '\ufffd');
  await assert.rejects(parse(bytesOf(CITY).subarray(0, 4)), /unexpected end in JSON/);
});

test('a byte order mark is passed over at the start, and only there', async () => {
  const text = '\ufeff["\ufeff"]';
  for (const input of [...everyCut(text), streamOf('', ...text)]) {
    assert.deepEqual(await parse(input), ['\ufeff']);
  }
  await assert.rejects(parse('\ufeff[x'), { position: 2 });
  await assert.rejects(parse(streamOf('[', '\ufeff]')), { position: 1 });
});

test('a Response that is not ok is refused by its status, and its body can still be read', async () => {
  const response = new Response('{"error":"gone"}', { status: 404 });
  await assert.rejects(parse(Promise.resolve(response)), { message: /status 404/, response });
  assert.deepEqual(await parse(response.body), { error: 'gone' });
  await assert.rejects(parse(new Response(null, { status: 304 })), /status 304/);
  await assert.rejects(parse(Response.error()), /status 0/);
});

test('a promise of an input is awaited', async () => {
  for (const input of [CITY, bytesOf(CITY), new Blob([CITY]), new Response(CITY)]) {
    assert.deepEqual(await parse(Promise.resolve(input)), ['Zürich']);
  }
  const offline = new Error('offline');
  await assert.rejects(parse(Promise.reject(offline), { delay: 5 }), offline);
});

test('an abort does not wait for a promise, and cancels the download that it gives later', async () => {
  for (const hasStarted of [false, true]) {
    const controller = new AbortController();
    let arrive;
    const input = new Promise((resolve) => {
      arrive = resolve;
    });
    const parsing = parse(input, { signal: controller.signal });
    if (hasStarted) await whenIdle();
    controller.abort();
    await assert.rejects(parsing, { name: 'AbortError' });
    const reason = new Promise((cancel) => arrive(new Response(new ReadableStream({ cancel }))));
    assert.equal(await reason, controller.signal.reason);
  }
});

test("jsdom's File is read, also without a TextDecoder, as under Jest", async (t) => {
  const { File, Blob, FileReader } = new JSDOM().window;
  const { TextDecoder } = globalThis;
  Object.assign(globalThis, { FileReader, TextDecoder: undefined });
  t.after(() => Object.assign(globalThis, { FileReader: undefined, TextDecoder }));
  assert.deepEqual(await parse(new File([CITY], 'city.json')), ['Zürich']);
  assert.equal(await parse(Promise.resolve(new Blob(['\ufeff"100% %41 😀"']))), '100% %41 😀');
  await assert.rejects(parse(new Blob([Buffer.from(CITY, 'latin1')])), NOT_UTF_8);
});

test('an error quotes the text, or says that it is empty or that a second value follows', async () => {
  const page = '<!DOCTYPE html>\n<html lang="en">';
  await assert.rejects(parse(page), {
    message: 'parse: unexpected "<" in JSON at position 0, near "<!DOCTYPE html>\\n<htm"',
  });
  await assert.rejects(parse('not found'), /unexpected "o" .* near "not found"$/);
  for (const input of ['', ' \n', '\ufeff', new Uint8Array(), new Response(null), streamOf()]) {
    await assert.rejects(parse(input), /^SyntaxError: parse: the input is empty$/);
  }
  for (const text of ['{"a":1}\n{"a":2}\n', '[1][2]', '"a"\r\n"b"', '1\n2', '{"a":[1,2]} [3,4]']) {
    for (const input of everyCut(text))
      await assert.rejects(parse(input), /a second value follows/);
  }
  for (const text of ['01', '2024-01-01', '404 not found', '{}}', '[1 2]', '[{} {}]']) {
    await assert.rejects(parse(text), /unexpected/);
  }
});

const ENDLESS = {
  'JSON Lines': ['', '{"id":1,"tags":["a"]}\n'],
  'JSON Lines after a long first line': [JSON.stringify(rows(5000)), '\n[1]'],
  HTML: ['<!DOCTYPE html>', '<p class="row">text</p>\n'],
  'items without commas': ['{"rows":[', '{"id":1}\n'],
  'HTML in place of a key': ['{"a":1,"b', '<p>text</p>\n'],
};

for (const [name, [start, line]] of Object.entries(ENDLESS)) {
  test(`an endless stream fails early, and is cancelled: ${name}`, async () => {
    for (const chunk of [line, line.repeat(3000)]) {
      let [chunks, reason] = [0];
      const stream = new ReadableStream({
        start: (sink) => sink.enqueue(bytesOf(start)),
        pull: (sink) => (++chunks < 20 ? sink.enqueue(bytesOf(chunk)) : sink.error('read on')),
        cancel(error) {
          reason = error;
        },
      });
      await assert.rejects(parse(stream), (error) => error.position >= 0 && error === reason);
      assert.ok(chunks * chunk.length < 1e6);
    }
  });
}

test('a mistake after millions of escapes, digits or blanks is a SyntaxError', async () => {
  const [escapes, digits, blanks] = ['\\u0041', '1', ' '].map((unit) => unit.repeat(5e6));
  for (const start of [`{"${escapes}"`, `[${digits}`, `[${blanks}`]) {
    await assert.rejects(parse(`${start}x`), { name: 'SyntaxError', position: start.length });
  }
});

test('a mistake or an abort cancels a download that has not ended', async () => {
  const reasons = [];
  const download = (text) =>
    new ReadableStream({
      start: (stream) => stream.enqueue(bytesOf(text)),
      cancel: (reason) => reasons.push(reason.name),
    });
  await assert.rejects(parse(download('[1,,2,')), { position: 3 });
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await assert.rejects(parse(download('[1,2,'), options), { name: 'AbortError' });
  assert.deepEqual(reasons, ['SyntaxError', 'AbortError']);
  await assert.rejects(stringify([], options), { name: 'AbortError' });
});

test('wrong arguments are named', async () => {
  const used = new Response('1');
  await used.text();
  await assert.rejects(parse(used), /has been read already/);
  for (const input of [undefined, 1, {}, [], Promise.resolve(1)]) {
    await assert.rejects(parse(input), /^TypeError: parse: input must be a string, bytes/);
  }
  await assert.rejects(parse(streamOf(1)), /each chunk of input must be bytes, not 1/);
  await assert.rejects(
    parse('1', () => {}),
    /parse: options must be an object/,
  );
  await assert.rejects(stringify(1, { space: 2 }), /stringify: options.space is unknown/);
  for (const indent of [-1, 1.5, true, '--', '\n']) {
    await assert.rejects(stringify(1, { indent }), /stringify: options.indent must be/);
    assert.throws(() => stringifyStream(1, { indent }), /stringifyStream: options.indent must be/);
  }
  for (const replacer of [null, undefined]) {
    await assert.rejects(stringify([1], replacer, 2), /stringify: pass the indent as an option/);
  }
});

test('nesting is allowed to a depth of 1,000, and refused past that', async () => {
  const tooDeep = { name: 'RangeError', message: /nested more than 1000 deep/ };
  assert.equal(await stringify(await parse(nested(1000))), nested(1000));
  await assert.rejects(parse(nested(1001)), tooDeep);
  await assert.rejects(parse(streamOf(...[...nested(1001)].map(bytesOf))), tooDeep);
  await assert.rejects(parse('['.repeat(10_000_000)), tooDeep);
  await assert.rejects(stringify(JSON.parse(nested(1001))), tooDeep);
  const endless = () => ({ toJSON: () => [endless()] });
  await assert.rejects(stringify(endless()), tooDeep);
});

const ODD_VALUES = [
  ...[undefined, null, NaN, -0, Symbol.iterator, () => {}, '\ud800', 1n, new Date(0), new Map()],
  ...[Object(1), Object('a'), Object(false), Object(1n), Object(Symbol.iterator), Array(2)],
  Uint8Array.of(1, 2),
  Buffer.from('ab'),
  Float32Array.from({ length: 2500 }, (_, index) => [index / 7, NaN, -0, 1 / 0][index % 4]),
  Object.assign(new Int8Array(2048), { unit: undefined, shape: [2, 1024] }),
  new BigInt64Array(2000),
  new DataView(new ArrayBuffer(2000)),
  { toJSON: () => new Uint16Array(2000) },
  JSON.parse('{"__proto__":1,"toJSON":2}'),
  Object.create({ inherited: 1 }),
  new Proxy([1, [2]], {}),
  { toJSON: (name) => [typeof name, name] },
  { toJSON() {} },
  { toJSON: () => new Date(0) },
  { toJSON: () => Object.assign(Object(1), { toJSON: () => 2 }) },
  Object.assign(() => {}, { toJSON: (name) => name }),
  'x'.repeat(20_000),
  Array(5000).fill(0),
];

test('a value gives what JSON.stringify gives', () => {
  const values = [fc.constantFrom(...ODD_VALUES), fc.jsonValue({ maxDepth: 1 })];
  const value = fc.anything({ values, maxDepth: 3, withNullPrototype: true });
  const indent = fc.constantFrom(undefined, undefined, 0, '', 2, '\t', 11, ' '.repeat(11));
  return holds(fc.tuple(value, indent), 400, async ([value, indent]) => {
    const expected = await outcome(() => JSON.stringify(value, null, indent));
    assert.deepEqual(await outcome(() => stringify(value, { indent })), expected);
    const streamed = await outcome(() => streamedText(value, { indent }));
    assert.deepEqual(streamed, expected.value ? expected : { error: 'TypeError' });
  });
});

test('a large value is indented and streamed as the engine writes it', async () => {
  for (const value of Object.values(LARGE)) {
    assert.equal(await streamedText(value, { indent: 2 }), JSON.stringify(value, null, 2));
  }
});

test('a stream is written only as it is read, and no further once it is cancelled', async () => {
  let written = 0;
  const value = Array(1000).fill({ toJSON: () => `${written++}`.repeat(1000) });
  const reader = stringifyStream(value).getReader();
  await whenIdle();
  assert.equal(written, 0);
  const chunks = await Promise.all([reader.read(), reader.read()]);
  await whenIdle();
  assert.ok(chunks.every((chunk) => chunk.value instanceof Uint8Array) && written < 100);
  const before = written;
  await Promise.all([reader.read(), reader.cancel(), whenIdle()]);
  assert.equal(written, before);
});

test('an abort, a moved item or a cycle fails the stream, also between reads', async () => {
  const controller = new AbortController();
  const list = rows(20_000);
  const [aborted, spoiled] = [{ signal: controller.signal }, {}].map((options) =>
    stringifyStream(list, options).getReader(),
  );
  await Promise.all([aborted.read(), spoiled.read()]);
  controller.abort();
  await assert.rejects(aborted.closed, { name: 'AbortError' });
  await assert.rejects(streamedText(1, { signal: controller.signal }), { name: 'AbortError' });
  list.shift();
  await assert.rejects(spoiled.read(), /The array shrank/);
  list.push(list);
  await assert.rejects(streamedText(list), /stringifyStream: the value has a circular structure/);
});

test('each toJSON is called once, in order and with its key, also that of BigInt', async (t) => {
  let calls = 0;
  const toJSON = (name) => `${name}:${calls++}`;
  BigInt.prototype.toJSON = toJSON;
  t.after(() => delete BigInt.prototype.toJSON);
  const value = rows(3000).map((row) => [row, 1n, { deep: { toJSON } }][row.id % 3]);
  const expected = JSON.stringify(value);
  calls = 0;
  assert.equal(await stringify(value), expected);
});

test('a cycle is refused, and a value that is only repeated is not', async () => {
  for (const list of [rows(1), rows(3000)]) {
    assert.equal(await stringify([list, list]), JSON.stringify([list, list]));
    list.at(-1).tags.push({ list });
    await assert.rejects(stringify({ list }), { name: 'TypeError', message: /circular/ });
  }
});
