// The manual's Lua interpreter with a Stop button. The functions that take `way` run in the page.
import assert from 'node:assert/strict';
import { test } from 'node:test';

async function twoScripts({ way }) {
  const { run } = await app.load(`script_${way}`);
  const printed = [];
  const script = (name) => `
    local function work() for i = 1, 30000 do end end
    for round = 1, 3 do
      local _, message = pcall(function() work(); error('${name}' .. round, 0) end)
      print(message)
    end
    table.sort({ 1, 2 }, function() work(); error('${name} failed', 0) end)`;
  const onData = (text) => printed.push(text);
  const failures = ['a', 'b'].map((name) =>
    run(script(name), { onData }).catch((error) => error.message),
  );
  return { ...(await app.raceWithRenders(Promise.all(failures))), printed };
}

async function awaiting({ way }) {
  const { run } = await app.load(`script_${way}`);
  const printed = [];
  const functions = {
    async fetchText(url, { signal }) {
      if (url === 'offline') throw new Error('no network');
      return (await fetch(url, { signal })).text();
    },
  };
  const script = `
    print(fetch('data:,héllo'), pcall(fetch, 'offline'))
    print(coroutine.wrap(function() return fetch('data:,inside') end)())`;
  await run(script, { functions, onData: (text) => printed.push(text) });
  return printed;
}

async function overflowing({ way }) {
  const { run } = await app.load(`script_${way}`);
  const scripts = [
    "local function f() return string.gsub('a', 'a', f) end f()",
    'local function f() coroutine.wrap(f)() end f()',
    `return ${'('.repeat(1000)}1${')'.repeat(1000)}`,
  ];
  return Promise.all(scripts.map((script) => run(script).catch((error) => error.message)));
}

/** Gives how each script ended. Another script is under way all the while. */
async function misbehaving({ way }) {
  const { run } = await app.load(`script_${way}`);
  const printed = [];
  const { promise: later, resolve } = Promise.withResolvers();
  const answers = { number: 42, nothing: undefined, later };
  const options = {
    functions: { fetchText: (url) => answers[url] },
    onData: (text) => printed.push(text),
  };
  const bystander = run("print(fetch('later'))", options);
  const scripts = ["print(fetch('number'))", "fetch('nothing')", 'os.exit(1)', 'debug.sethook()'];
  const errors = [];
  for (const script of scripts) await run(script, options).catch((e) => errors.push(e.message));
  resolve('went on');
  await bystander;
  await run("print('next')", options);
  return { errors, printed };
}

/** Runs and stops each kind of endless script in turn. Gives what each run left in memory. */
async function stopping({ way }, runs) {
  const program = await app.load(`script_${way}`);
  const scripts = [
    "print('go') while true do end",
    "print('go') while true do pcall(function() while true do end end) end",
    "print('go') while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    "print('go') fetch('never')",
    "print('go') while true do pcall(fetch, 'never') end",
  ];
  const functions = { fetchText: () => new Promise(() => {}) };
  const reasons = new Set();
  const used = new Set();
  for (let run = 0; run < runs; run++) {
    const controller = new AbortController();
    const onData = () => app.render().then(() => controller.abort());
    const options = { signal: controller.signal, functions, onData };
    await program
      .run(scripts[run % scripts.length], options)
      .catch((error) => reasons.add(error.name));
    // This one is behind the turns in which the other returns.
    await program.run('', { priority: 'idle' });
    used.add(program._heap_used());
  }
  return { reasons: [...reasons], growth: Math.max(...used) - Math.min(...used) };
}

/** `play(inPage, ...args)` calls a function in a new page. */
export function testLua(play) {
  test('two Lua scripts print as they go, and pcall and error cross pauses', async () => {
    const { printed, result, first } = await play(twoScripts);
    assert.deepEqual(printed.toSorted(), ['a1', 'a2', 'a3', 'b1', 'b2', 'b3']);
    assert.ok(printed.indexOf('b1') < printed.indexOf('a2'), printed.join());
    assert.deepEqual(result, ['a failed', 'b failed']);
    assert.equal(first, 'renders');
  });

  test('a Lua script awaits promises', async () => {
    assert.deepEqual(await play(awaiting), ['héllo', 'false', 'no network', 'inside']);
  });

  test('an answer that is no text, os.exit and debug.sethook fail only their script', async () => {
    const { errors, printed } = await play(misbehaving);
    assert.deepEqual(
      errors.map((message) => /gave no text|field '\w+'/.exec(message)?.[0]),
      ['gave no text', 'gave no text', "field 'exit'", "field 'sethook'"],
    );
    assert.deepEqual(printed, ['went on', 'next']);
  });

  test('Lua reports its own stack overflow', async () => {
    for (const message of await play(overflowing)) assert.match(message, /C stack overflow/);
  });

  test('Stop ends a Lua loop, a pcall and a wait, and 1,000 of those leave memory flat', async () => {
    const { reasons, growth } = await play(stopping, 1000);
    assert.deepEqual(reasons, ['AbortError']);
    assert.ok(growth < 256, `${growth} bytes`);
  });
}
