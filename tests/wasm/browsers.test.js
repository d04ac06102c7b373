// `slicewise/wasm` in three browsers and their workers, on random modules and on prebuilt packages.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { brotliDecompressSync } from 'node:zlib';
import { root, run } from '../../js/tools/shell.js';
import { compilerEnv } from '../../js/tools/toolchains.js';
import { launch, openPage } from '../support/browser.js';
import { subject } from '../support/wasm/modules.js';
import { scenariosScript, testScenarios } from '../support/wasm/play.js';
import { launchWebKit } from '../webkit/driver.js';
import { writeRandomModules } from './random-modules.js';
import { folder, STB, serveSite } from './site.js';

const EXAMPLES = join(root, 'docs/examples/wasm');
// The random modules have both forms of exceptions at once, which V8 otherwise refuses.
const V8_FLAGS = '--js-flags=--expose-gc --wasm-allow-mixed-eh-for-testing';
const examples = readdirSync(EXAMPLES);
const site = await serveSite([
  'tests/wasm/worker.js',
  ...examples.map((name) => join(EXAMPLES, name)),
]);
after(() => site.close());

const randomModules = writeRandomModules(folder);
writeFileSync(join(folder, 'scenarios.js'), await scenariosScript());
writeFileSync(join(folder, 'subject.wasm'), subject);

// At -O3, Emscripten shortens the names of exports.
for (const [name, level] of Object.entries({ jumps: '-O1', leaf: '-O3' })) {
  const flags = [level, '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web'];
  run('emcc', [`tests/wasm/${name}.c`, ...flags, '-o', join(folder, `${name}.js`)], {
    env: compilerEnv(),
  });
}

/** Runs in the page. Gives what a script prints, and then the message of its error. */
async function runExample(file) {
  const lines = [];
  console.log = (value) => lines.push(`${value}`);
  await import(`${location.origin}/${file}`).catch((error) => lines.push(error.message));
  return lines;
}

const playIn = (page) => (group, title) =>
  page.evaluate(
    async (...which) => {
      await import(`${location.origin}/scenarios.js`);
      return play(...which);
    },
    group,
    title,
  );

/** Leaves the page on a counting clock. */
async function testPackages(t, page, pauses) {
  /** The work's result on one side, and whether it ended before a series of renders. */
  const outcomeOf = (work, side, size) =>
    page.evaluate(
      async (name, way, amount) => {
        const once = await app.works[name](app.sides[way](), amount);
        // Longer than the turns that a call takes before its code starts.
        const { result, first } = await app.raceWithRenders(once(), 10);
        const { length } = result;
        const start = typeof result === 'string' ? result : [...result.subarray(0, 20_000)];
        return { start, length, digest: await app.digest(result), first };
      },
      work,
      side,
      size,
    );
  await page.evaluate(() => {
    app.useCountingClock(0.1);
    app.configure({ sliceLength: 2 });
  });
  for (const [work, size, check] of [
    ['sqlite', 20, ({ start }) => assert.equal(start, `${(19_999 * 20_000) / 2}`)],
    [
      'brotli',
      20,
      ({ start }) => assert.equal(brotliDecompressSync(Buffer.from(start)).length, 20_000),
    ],
    ['png', 600, (pixels) => assert.equal(pixels.length, 600 * 400 * 3)],
  ]) {
    await t.test(`${work} gives what the original gives`, async () => {
      const original = await outcomeOf(work, 'original', size);
      const job = await outcomeOf(work, 'job', size);
      check(job);
      assert.equal(job.digest, original.digest);
      // The PNG's work includes loading its module, during which React renders on both sides.
      if (work === 'png') return;
      assert.deepEqual([original.first, job.first], ['work', pauses ? 'renders' : 'work']);
    });
  }

  await t.test("a command's exit code rejects its call", async () => {
    const code = await page.evaluate(async () => {
      const once = await app.works.png(app.sides.job(), 0, new Uint8Array(9));
      return once().catch((exit) => exit.code);
    });
    assert.equal(code, 3);
  });
}

for (const name of ['chromium', 'firefox']) {
  test(name, async (t) => {
    const browser = await launch(name, name === 'chromium' ? [V8_FLAGS] : []);
    t.after(() => browser.close());
    const page = await openPage(browser, site.url);

    if (name === 'firefox') await testScenarios(t, 'WITH_JSPI', playIn(page));
    const packagesPage = await openPage(browser, site.url);
    await testPackages(t, packagesPage, true);
    assert.deepEqual(packagesPage.problems, []);
    await packagesPage.close();

    await t.test('an abort stops an endless query', async () => {
      const error = await page.evaluate(async () => {
        const endless = 'WITH c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c';
        const once = await app.works.sqlite(app.sides.job(), 0, endless);
        return once({ signal: AbortSignal.timeout(100) }).catch((reason) => reason.name);
      });
      assert.equal(error, 'TimeoutError');
    });

    await t.test("a call pauses between Emscripten's wrappers for longjmp", async () => {
      const outcome = await page.evaluate(async () => {
        const { wasm } = await app.loadProgram('jumps');
        const { memory, address_of_released } = wasm.instance.exports;
        const released = new Int32Array(memory.buffer, address_of_released(), 1);
        setTimeout(() => released.fill(1), 500);
        const hasWrappers = WebAssembly.Module.imports(wasm.module).some(({ name }) =>
          name.startsWith('invoke_'),
        );
        return [hasWrappers, await wasm.call('jump_until_released')];
      });
      assert.deepEqual(outcome, [true, 100_000]);
    });

    await t.test('direct calls during its pauses leave the result of a pure function', async () => {
      const { alone, disturbed, refusals } = await page.evaluate(async () => {
        const { wasm, program } = await app.loadProgram('leaf');
        // As the manual says, the text of a lazy wrapper shows the short name of its export.
        const [, short] = /\["(\w)"\]/.exec(program._shuffle);
        const seen = new Set();
        const timer = setInterval(() => {
          try {
            program._shuffle(50);
          } catch (error) {
            seen.add(error.message.replace(`of ${short} is`, 'of it is'));
          }
        });
        const result = await wasm.call(short, [3e7]);
        clearInterval(timer);
        return { alone: program._shuffle(3e7), disturbed: result, refusals: [...seen] };
      });
      assert.equal(disturbed, alone);
      assert.match(`${refusals}`, /^An export was called directly while the call of it is paused/);
    });

    await t.test('in a worker, a message stops running code', async () => {
      const answer = await page.evaluate(() => {
        const worker = new Worker('worker.js', { type: 'module' });
        return new Promise((resolve) => {
          worker.onmessage = ({ data }) =>
            data === 'running' ? worker.postMessage('stop') : resolve(data);
        }).finally(() => worker.terminate());
      });
      assert.equal(answer, 'aborted by stop');
    });

    await t.test('random modules give the same results, traps and memory', async (each) => {
      await page.evaluate(() => app.configure({ sliceLength: 1e-9 }));
      const seen = [];
      for (const file of randomModules) {
        const { original, rewritten } = await page.evaluate((path) => app.compare(path), file);
        assert.deepEqual({ [file]: rewritten }, { [file]: original });
        seen.push(...original);
      }
      await page.evaluate(() => app.configure({ sliceLength: 5 }));
      const counts = [/ gave /, /threw RuntimeError/].map(
        (kind) => seen.filter((line) => kind.test(line)).length,
      );
      each.diagnostic(`${counts[0]} results and ${counts[1]} traps`);
      assert.ok(Math.min(...counts) > 0);
    });

    const photo = await page.evaluate(async () => [
      ...new Uint8Array((await app.picture('webp', 600, 400)).file),
    ]);
    writeFileSync(join(folder, 'photo.webp'), Uint8Array.from(photo));
    for (const example of examples) {
      await t.test(`the manual's ${example} prints what it says`, async () => {
        const source = readFileSync(join(EXAMPLES, example), 'utf8');
        const printed = await page.evaluate(runExample, example);
        assert.deepEqual(
          printed,
          [...source.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => line),
        );
        assert.ok(readFileSync(join(root, 'docs/wasm.md'), 'utf8').includes(source));
      });
    }

    await t.test("one Stop for two statements keeps the manual's database", async () => {
      const outcomes = await page.evaluate(async () => {
        const { execute } = await import(`${location.origin}/sqlite.js`);
        const endless = 'WITH c AS (SELECT 1 UNION ALL SELECT 1 FROM c) SELECT count(*) FROM c';
        const signal = AbortSignal.timeout(100);
        const statements = [execute(endless, { signal }), execute('DROP TABLE t', { signal })];
        const names = await Promise.all(statements.map((each) => each.catch(({ name }) => name)));
        await execute('SELECT * FROM t');
        return names;
      });
      assert.deepEqual(outcomes, ['TimeoutError', 'TimeoutError']);
    });

    await t.test("the manual's recipes reject when the module is not found", async () => {
      const other = await openPage(browser, site.url);
      await other.evaluate(() => {
        const { fetch } = window;
        window.fetch = (file) => fetch(`${file}`.replace('.wasm', '.missing'));
      });
      for (const example of examples) {
        assert.match(`${await other.evaluate(runExample, example)}`, /has the status 404$/);
      }
      await other.close();
    });

    if (name === 'chromium') {
      await t.test(
        'a long session with aborts and traps keeps no instance, and no memory',
        async (each) => {
          await page.evaluate(() => app.soak(200));
          const before = await page.metrics();
          const { outcomes, alive } = await page.evaluate(() => app.soak(2000));
          const grown = (await page.metrics()).JSHeapUsedSize - before.JSHeapUsedSize;
          each.diagnostic(`the heap grew by ${grown} bytes`);
          assert.deepEqual(outcomes, {
            6: 20_000,
            stopped: 1000,
            RuntimeError: 1000,
            Error: 2000,
            thrown: 2000,
          });
          assert.ok(alive <= 2, `${alive} instances are alive`);
          assert.ok(grown < 500_000, `the heap grew by ${grown} bytes`);
        },
      );
    }
    assert.deepEqual(page.problems, []);
  });
}

test('WebKit', async (t) => {
  const page = await launchWebKit();
  t.after(() => page.close());
  await page.goto(site.url);
  await testScenarios(t, 'WITHOUT_JSPI', playIn(page));
  await t.test('`timeLimit` stops a query and keeps the database', async () => {
    assert.deepEqual(await page.evaluate(runExample, 'sqlite.js'), ['TimeoutError', '1']);
  });
  await testPackages(t, page, false);
});

test("the programs' C passes the linters", () => {
  run(process.execPath, ['js/tools/lint.js', `--include=${STB}`, 'tests/wasm']);
});
