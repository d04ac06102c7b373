// SQLite, zlib, stb_image and Lua, unmodified, in Chromium beside React. The clock counts its own
// readings, so nothing here depends on the machine's speed; the benchmark measures real time.
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { buildPrograms } from './build.js';
import { testLua } from './lua.js';
import { startBrowser } from './open.js';

const browser = await startBrowser(buildPrograms());
after(() => browser.close());

const sumBelow = (rows) => `${(rows * (rows - 1)) / 2}`;

/** Calls `inPage(setup, ...args)` in a new page, where a slice is ten readings of the clock. */
async function play(setup, inPage, ...args) {
  const page = await browser.open(setup.queue === 'own' ? 'slicewise' : setup.queue);
  try {
    await page.evaluate(() => app.useCountingClock(0.5));
    const result = await page.evaluate(inPage, setup, ...args);
    assert.deepEqual(page.problems, []);
    return result;
  } finally {
    await page.close();
  }
}

/** Each query starts once the one before has taken memory, and so is paused inside SQLite. */
async function threeQueries({ way, queue }, rows) {
  const program = await app.load(`query_${way}`, queue !== 'own');
  const log = [];
  const queries = [];
  for (const [index, priority] of ['idle', 'low', 'user-blocking'].entries()) {
    const before = program._sqlite3_memory_used();
    const query = program.query(app.sql(rows[index]), { priority });
    queries.push(query.then((result) => log.push(`${priority} ${result}`)));
    // Not a render, which would go before these priorities for as long as renders kept coming.
    while (program._sqlite3_memory_used() <= before) await new Promise(setTimeout);
  }
  await Promise.all(queries);
  return log;
}

async function cancelledQuery({ way, queue }) {
  const program = await app.load(`query_${way}`, queue !== 'own');
  const used = () => Number(program._sqlite3_memory_used());
  await program.query('SELECT 1');
  const before = used();
  const controller = new AbortController();
  const endless = program.query(app.sql(1e15), { signal: controller.signal });
  while (used() < before + 500_000) await app.render();
  controller.abort();
  const reason = await endless.catch((error) => error.name);
  // The promise rejects at once. This query is behind the turns in which the other unwinds.
  const next = await program.query(app.sql(10), { priority: 'idle' });
  const failure = await program.query('SELEKT').catch((error) => error.message);
  return { reason, next, failure, leaked: used() - before };
}

async function compress({ way }) {
  const input = app.text(300_000);
  const [blocking, sliced] = [
    await app.load('compress_blocking'),
    await app.load(`compress_${way}`),
  ];
  const atOnce = await app.raceWithRenders(blocking.compress(input, 6));
  const inSlices = await app.raceWithRenders(sliced.compress(input, 6));

  // Hooked code cannot unwind: the cancelled job runs on, between the turns of two others.
  const controller = new AbortController();
  const cancelled = sliced.compress(input, 9, { signal: controller.signal });
  const together = Promise.all([sliced.compress(input, 6), sliced.compress(input, 6)]);
  for (let turn = 0; turn < 5; turn++) await app.render();
  controller.abort();
  return {
    input: input.toBase64(),
    reason: await cancelled.catch((error) => error.name),
    failure: await sliced.compress(input, 42).catch((error) => error.message),
    outputs: [atOnce.result, inSlices.result, ...(await together)].map((bytes) => bytes.toBase64()),
    first: { atOnce: atOnce.first, inSlices: inSlices.first },
  };
}

async function decode({ way }, type) {
  const { file, pixels } = await app.picture(type, 640, 480);
  const names = ['decode_blocking', `decode_${way}`, `decode_by_block_${way}`];
  const programs = await Promise.all(names.map((name) => app.load(name)));
  const runs = [];
  for (const program of programs) {
    const { result, first } = await app.raceWithRenders(program.decode(file));
    const error = pixels.reduce((sum, value, at) => sum + Math.abs(value - result[at]), 0);
    runs.push({ digest: await app.digest(result), meanError: error / pixels.length, first });
  }
  // They take turns, so the one that pauses less often overtakes the one that started first.
  const [, byFunction, byBlock] = programs;
  const endings = [];
  await Promise.all([
    byBlock.decode(file).then(() => endings.push('by block')),
    byFunction.decode(file).then(() => endings.push('by function')),
  ]);
  return { runs, endings };
}

async function tightLoop({ way }) {
  const [blocking, sliced] = [
    await app.load('tight_loop_blocking'),
    await app.load(`tight_loop_${way}`),
  ];
  return { expected: await blocking.mix(1e6), ...(await app.raceWithRenders(sliced.mix(1e6))) };
}

for (const way of ['jspi', 'asyncify']) {
  for (const queue of ['own', 'slicewise', 'scheduler']) {
    describe(`by ${way}, on the queue: ${queue}`, () => {
      const setup = { way, queue };

      test('three SQLite queries interleave by priority', async () => {
        const rows = [100_000, 100_001, 20_000];
        assert.deepEqual(await play(setup, threeQueries, rows), [
          `user-blocking ${sumBelow(rows[2])}`,
          `low ${sumBelow(rows[1])}`,
          `idle ${sumBelow(rows[0])}`,
        ]);
      });

      test('React renders during an endless query, which then leaves no memory behind', async () => {
        assert.deepEqual(await play(setup, cancelledQuery), {
          reason: 'AbortError',
          next: sumBelow(10),
          failure: 'near "SELEKT": syntax error',
          leaked: 0,
        });
      });

      // The programs below only join the page's queue.
      if (queue === 'own') return;

      testLua((inPage, ...args) => play(setup, inPage, ...args));

      test('EVERY_BLOCK pauses a loop that is a single block', async () => {
        const { expected, result, first } = await play(setup, tightLoop);
        assert.deepEqual([result, first], [expected, 'renders']);
      });

      test('zlib gives the same bytes, while React renders', async () => {
        const { input, outputs, first, reason, failure } = await play(setup, compress);
        assert.equal(inflateSync(Buffer.from(outputs[0], 'base64')).toString('base64'), input);
        assert.equal(new Set(outputs).size, 1);
        assert.deepEqual(first, { atOnce: 'work', inSlices: 'renders' });
        assert.deepEqual([reason, failure], ['AbortError', 'stream error']);
      });

      for (const [type, tolerance] of Object.entries({ jpeg: 4, png: 0 })) {
        test(`stb_image gives the same pixels of a ${type}, while React renders`, async () => {
          const { runs, endings } = await play(setup, decode, type);
          const [blocking, byFunction, byBlock] = runs;
          assert.ok(blocking.meanError <= tolerance, `${blocking.meanError}`);
          assert.equal(new Set(runs.map((run) => run.digest)).size, 1);
          assert.deepEqual([blocking.first, byBlock.first], ['work', 'renders']);
          if (type === 'jpeg') assert.equal(byFunction.first, 'renders');
          assert.deepEqual(endings, ['by function', 'by block']);
        });
      }
    });
  }
}
