// `slicewise/wasm`: what it takes, keeps and refuses. Pausing is tested in browsers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { instantiate } from 'slicewise/wasm';
import { freshLoad } from '../support/fresh-load.js';
import { assemble, subject } from '../support/wasm/modules.js';
import { playHere, testScenarios } from '../support/wasm/play.js';

const imports = { env: { visit: () => 0 } };
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const sized = (...bytes) => [bytes.length, ...bytes];
const moduleWith = (...sections) => Uint8Array.from([...HEADER, ...sections.flat()]);
const custom = (name) => [0, ...sized(...sized(...Buffer.from(name)), 7)];
const withCode = (...code) =>
  moduleWith([1, 4, 1, 0x60, 0, 0], [3, 2, 1, 0], [10, ...sized(1, ...sized(0, ...code, 0x0b))]);

test('the scenarios', (t) =>
  testScenarios(t, WebAssembly.promising ? 'WITH_JSPI' : 'WITHOUT_JSPI', playHere));

test('the source is bytes of any kind, a response, or a promise of either', async () => {
  const padded = Uint8Array.of(9, ...subject, 9);
  for (const source of [
    subject.slice().buffer,
    Buffer.from(subject),
    new DataView(padded.buffer, 1, subject.length),
    new Response(subject),
    Promise.resolve(new Response(subject)),
    Promise.resolve(subject),
  ]) {
    assert.equal(await (await instantiate(source, imports)).call('sum', [4]), 10);
  }
});

test('imports, exports and names stay, and sections with offsets into the code go', async () => {
  const outdated = ['.debug_line', 'sourceMappingURL', 'external_debug_info', 'reloc.CODE'];
  const others = ['producers', 'metadata.code.branch_hint', ...outdated];
  const bytes = Uint8Array.of(...subject, ...others.flatMap(custom));
  const { module, instance, call } = await instantiate(bytes, imports);
  const { Module } = WebAssembly;
  const original = new Module(subject);
  assert.ok(module instanceof Module && instance instanceof WebAssembly.Instance);
  assert.deepEqual(Module.imports(module), Module.imports(original));
  assert.deepEqual(Module.exports(module), [
    ...Module.exports(original),
    { name: 'slicewise.interrupt', kind: 'function' },
  ]);
  const counts = others.map((name) => Module.customSections(module, name).length);
  assert.deepEqual(counts, [1, 1, 0, 0, 0, 0]);
  await assert.rejects(call('overflow'), ({ stack }) => /at overflow /.test(stack));
});

test('each branch hint points at the `if` of a check', async (t) => {
  const compile = t.mock.method(WebAssembly, 'compile');
  const { module } = await instantiate(subject, imports);
  const [bytes] = compile.mock.calls.at(-1).arguments;
  const number = (list) => (list[0] < 128 ? list.shift() : list.shift() - 128 + 128 * number(list));
  const part = (list) => list.splice(0, number(list));
  const times = (list, read) => Array.from({ length: number(list) }, read);

  const sections = [...bytes.subarray(HEADER.length)];
  while (sections.shift() !== 10) part(sections);
  const code = part(sections);
  const functions = ['the import', ...times(code, () => part(code))];
  const [section] = WebAssembly.Module.customSections(module, 'metadata.code.branch_hint');
  const hints = [...new Uint8Array(section)];
  const found = times(hints, () => {
    const body = functions[number(hints)];
    return times(hints, () => {
      const at = number(hints);
      return `${body.slice(at - 1, at + 3)} ${part(hints)}`;
    });
  });
  // i32.eqz, if, no result, call; and the hint for "unlikely".
  assert.deepEqual([[...new Set(found.flat())], hints], [['69,4,64,16 0'], []]);
});

test("today's instructions are accepted, and compute what they did", async () => {
  const bytes = assemble(`(module
    (import "env" "memory" (memory 1 1 shared))
    (import "env" "table" (table $table 1 funcref))
    (import "env" "base" (global $base i32))
    (import "env" "tag" (tag $tag (param i32)))
    (global $started (mut i32) (i32.const 0))
    (data $data "\\03\\03\\03\\03")
    (elem declare func $three)
    (start $start)
    (func $start
      (loop $again
        (global.set $started (i32.add (global.get $started) (i32.const 1)))
        (br_if $again (i32.lt_u (global.get $started) (i32.const 1000)))))
    (func $three (result i32) (i32.trunc_sat_f64_s (f64.add (f64.const 3) (f64.promote_f32 (f32.const 0.5)))))
    (func $pair (result i32 i32) (loop (result i32 i32) (tuple.make 2 (i32.const 3) (i32.const 3))))
    (func $indirect (result i32) (return_call_indirect $table (result i32) (i32.const 0)))
    (func (export "all") (param $self externref) (result i32) (local $vector v128)
      (memory.init $data (i32.const 0) (i32.const 0) (i32.const 4))
      (memory.copy (i32.const 16) (i32.const 0) (i32.const 4))
      (memory.fill (i32.const 32) (i32.const 3) (i32.const 1))
      (table.set $table (i32.const 0) (ref.func $three))
      (atomic.fence)
      (drop (i32.atomic.rmw.add offset=32 (i32.const 0) (global.get $base)))
      (local.set $vector (v128.load8_lane offset=16 3 (i32.const 3)
        (i8x16.shuffle 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3
          (v128.const i8x16 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3) (v128.load (i32.const 0)))))
      (block $a (block $b (br_table $a $b $a (i32.const 3))))
      (drop (select (result externref) (local.get $self) (ref.null extern) (i32.const 3)))
      (i32.add (i32.add (global.get $started) (i32.load (i32.const 32)))
        (i32.add (i32.add (i8x16.extract_lane_u 3 (local.get $vector)) (call $indirect))
          (try (result i32) (do (throw $tag (tuple.extract 2 1 (call $pair)))) (catch $tag (pop i32)))))))`);
  const env = () => ({
    memory: new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }),
    table: new WebAssembly.Table({ element: 'anyfunc', initial: 1 }),
    base: 20,
    tag: new WebAssembly.Tag({ parameters: ['i32'] }),
  });
  assert.equal(await (await instantiate(bytes, { env: env() })).call('all', [{}]), 1032);
});

test('a module needs no section at all', async () => {
  for (const bytes of [moduleWith(), moduleWith(custom('alone')), withCode(3, 0x40, 0x0b)]) {
    assert.deepEqual(Object.keys((await instantiate(bytes)).instance.exports), [
      'slicewise.interrupt',
    ]);
  }
});

test('what cannot be rewritten is refused by name', async () => {
  const tooLarge = { headers: { 'Content-Length': 2 ** 28 + 1 } };
  for (const [source, message] of [
    [new Response('<!doctype html>'), /is HTML or XML, not WebAssembly/],
    [new Response('{}'), /is not WebAssembly/],
    [new Response('', { status: 404 }), /has the status 404/],
    [Promise.reject(new Error('offline')), /offline/],
    [new Uint8Array(2 ** 28 + 1), /the most is 256 MiB/],
    [new Response(subject, tooLarge), /the most is 256 MiB/],
    [new Uint8Array(), /is cut short \(at byte 0 of 0\)/],
    [Uint8Array.of(0, 0x61, 0x73, 0x6d, 0x0d, 0, 1, 0), /is a component/],
    [moduleWith([14, 0]), /unknown section \(0x0e at byte 8 of 10\)/],
    [moduleWith([3, 1, 0], [1, 1, 0]), /section out of order/],
    [moduleWith([1, 2, 0, 0x60]), /section that is longer than its items/],
    [moduleWith([1, 3, 1, 0x5d, 0]), /unknown type/],
    [withCode(0xfb, 0x1f), /unknown instruction/],
    [withCode(0xfc, 0x13), /unknown instruction \(0xfc 0x13 at byte 23 of 26\)/],
    [withCode(0xe0, 0), /unknown instruction \(0xe0 /],
    [withCode(0x02, 0x68, 0x0b), /unknown value type/],
    [withCode(0x6a), { name: 'CompileError' }],
    [new WebAssembly.Module(subject), /compiled module cannot be rewritten/],
    ['codec.wasm', /source must be bytes, a Response or a module, not "codec.wasm"/],
  ].map(([each, expected]) => [
    instantiate(each, imports).catch((error) => ({ error })),
    expected,
  ])) {
    const { error } = await source;
    assert.throws(() => {
      if (error) throw error;
    }, message);
  }
});

test("an invalid module is refused, also where its indices reach the rewriter's additions", async () => {
  const [ZERO, EMPTY_LOOP] = [
    [0x41, 0],
    [0x03, 0x40, 0x0b],
  ];
  for (const [what, bytes] of Object.entries({
    global: withCode(...ZERO, 0x24, 0),
    local: withCode(...ZERO, 0x21, 0, ...EMPTY_LOOP),
    function: withCode(0x10, 1),
    table: withCode(...ZERO, 0x25, 0, 0x1a),
    type: withCode(0x02, 1, 0x0b),
    export: moduleWith([7, ...sized(1, ...sized(0x61), 3, 0)]),
    start: moduleWith([8, 1, 0]),
  })) {
    await assert.rejects(instantiate(bytes), { name: 'CompileError' }, what);
  }
});

test('every function that can be reached from outside refuses a direct call after a trap', async () => {
  const names = ['first', 'second', 'passive', 'declared', 'inGlobal'];
  const { instance, call } = await instantiate(
    assemble(`(module
      (table $one (export "one") 3 funcref) (table $two (export "two") 2 funcref)
      (elem (table $one) (i32.const 0) func $first)
      (elem (table $two) (i32.const 0) funcref (ref.func $second) (ref.null func))
      (elem $later func $passive) (elem declare func $declared)
      (global (export "global") funcref (ref.func $inGlobal))
      ${names.map((name) => `(func $${name})`).join(' ')}
      (func (export "fillAndTrap")
        (table.init $one $later (i32.const 1) (i32.const 0) (i32.const 1))
        (table.set $one (i32.const 2) (ref.func $declared))
        (unreachable)))`),
  );
  await assert.rejects(call('fillAndTrap'), { name: 'RuntimeError' });
  const { one, two, global } = instance.exports;
  for (const reached of [one.get(0), one.get(1), one.get(2), two.get(0), global.value]) {
    assert.throws(reached, /called directly: an earlier call trapped/);
  }
});

test('a module that is cut anywhere is refused, unless what is left is a module', async () => {
  for (let length = 0; length < subject.length; length += 7) {
    const part = subject.subarray(0, length);
    if (WebAssembly.validate(part)) await instantiate(part, imports);
    else await assert.rejects(instantiate(part, imports), /is cut short/, `at ${length}`);
  }
});

test('wrong arguments reject, and name the cause', async () => {
  const { call } = await instantiate(subject, imports);
  await assert.rejects(call('memory'), /a function that this instance exports.*not "memory"/);
  await assert.rejects(
    call(() => {}),
    /not a wrapper/,
  );
  await assert.rejects(call('sum', 3), /call: args must be an array, not 3/);
  await assert.rejects(call('sum', [3], { singal: null }), /call: options.singal is unknown/);
  for (const timeLimit of [0, -1, NaN, '5']) {
    await assert.rejects(call('sum', [3], { timeLimit }), /timeLimit must be a number above 0/);
  }
  await assert.rejects(call('sum', [3], { onAbort: true }), /onAbort must be a function/);
  await assert.rejects(instantiate(subject, imports, { builtins: 'js-string' }), /be an array/);
  await assert.rejects(instantiate(subject, imports, { delay: -1 }), /instantiate: options.delay/);
  await assert.rejects(instantiate(subject, { env: {} }), { name: 'LinkError' });
  assert.equal(await call('sum', [3]), 6);
});

test("a function may come from the instance's table, but not from another instance", async () => {
  const bytes = assemble(`(module
    (table (export "table") 2 funcref) (elem (i32.const 0) $hidden)
    (func $hidden (result i32) (i32.const 7)) (func (export "shown")))`);
  const { module, instance, call } = await instantiate(bytes);
  const { table, shown } = instance.exports;
  assert.equal(await call(table.get(0)), 7);
  const fresh = await instantiate(module);
  for (const target of [shown, table.get(0), table.get(1)]) {
    await assert.rejects(fresh.call(target), /a function that this instance exports/);
  }
});

test('rewriting is a job, which reports its bytes and can be aborted', async () => {
  let last;
  await instantiate(subject, imports, { onProgress: (...counts) => (last = counts) });
  assert.deepEqual(last, [subject.length, subject.length]);
  const controller = new AbortController();
  const result = instantiate(new Promise(() => {}), imports, { signal: controller.signal });
  setTimeout(() => controller.abort());
  await assert.rejects(result, { name: 'AbortError' });
});

test('without WebAssembly the entry loads, and `instantiate` says what is missing', async () => {
  const entry = freshLoad('slicewise/wasm', { WebAssembly: undefined });
  await assert.rejects(entry.instantiate(subject), /WebAssembly is not available/);
});
