// The C library's Emscripten host under Emscripten 4, which can also switch stacks by JSPI.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { testHost } from '../support/c-host/suite.js';
import { linkDriver, pkgConfig, sh, toolchainFlag } from '../support/c-library.js';
import { at, folder, install } from '../support/c-outside.js';
import { node } from './toolchain.js';

assert.match(await sh('emcc', ['--version']), / 4\.0\.9/);
await install('emscripten', [toolchainFlag('emscripten'), '-DSLICEWISE_STRICT=ON']);

const library = () => pkgConfig(at('emscripten'));
// The Closure Compiler renames every property that the host's JavaScript does not quote.
const common = { folder, library, node, optimise: ['-Os', '--closure=1'] };
testHost({ ...common, groups: ['tasks', 'no-stacks'] });
const withStacks = ['jobs', 'hooks', 'promises', 'messages', 'sessions'];
testHost({ ...common, switching: '-sASYNCIFY', groups: withStacks });
testHost({ ...common, switching: '-sJSPI', groups: ['tasks', ...withStacks] });

/** Runs in the page: two jobs that use up a slice in each step, and the second is cancelled. */
async function pauseTwoJobs() {
  const [NORMAL, DONE, PAUSE] = [3, 0, 2];
  let time = 0;
  performance.now = () => time;
  const log = [];
  const stepsLeft = [2, Infinity];
  const { promise, resolve } = Promise.withResolvers();
  const c = await createDriver({
    started() {},
    step(id, cancelled) {
      log.push(`${cancelled ? 'unwind' : 'run'} ${id}`);
      time += 5;
      return cancelled || stepsLeft[id]-- === 0 ? DONE : PAUSE;
    },
    cleaned(id) {
      log.push(`clean ${id}`);
      if (id === 0) c._cancel(1);
      else resolve(log);
    },
  });
  c._create(false, 0);
  c._spawn(0, NORMAL, 0);
  c._spawn(1, NORMAL, 0);
  return promise;
}

/** Runs in the page: calls one after another, which finish, pause, throw or are stopped. */
async function soak(count) {
  const [DONE, PAUSE, WAIT] = [0, 2, 3];
  let time = 0;
  performance.now = () => time;
  // The queue would wait for a real frame after every few calls.
  window.requestAnimationFrame = undefined;
  let controller;
  let turns;
  const KINDS = [
    () => DONE,
    () => (turns++ === 0 ? PAUSE : DONE),
    () => {
      throw new Error('boom');
    },
    (cancelled) => (cancelled ? DONE : controller.abort() || WAIT),
  ];
  const c = await createDriver({
    started() {},
    step(kind, cancelled) {
      time += 5;
      return KINDS[kind](cancelled);
    },
  });
  c._create(false, 0);
  c._export_mix();
  const endings = {};
  async function run(kind) {
    [controller, turns] = [new AbortController(), 0];
    const call = c.mix(kind, '', new Uint8Array(0), {
      signal: controller.signal,
      priority: 'idle',
    });
    const ending = await call.then(
      () => 'resolved',
      (error) => error.name,
    );
    endings[ending] = (endings[ending] ?? 0) + 1;
  }
  await run(0);
  const blocks = c._live_blocks();
  // Most are trivial.
  for (let left = count - 3; left >= 0; left--) await run(left % 20 < 4 ? 3 - (left % 20) : 0);
  await run(1);
  return { endings, leaked: c._live_blocks() - blocks };
}

/** Runs in the page. */
async function reportSlowSecondTurn() {
  const [DONE, PAUSE] = [0, 2];
  const turns = [5, 60];
  let time = 0;
  performance.now = () => time;
  const c = await createDriver({
    scheduler: app.scheduler,
    started() {},
    cleaned() {},
    step() {
      time += turns.shift();
      return turns.length > 0 ? PAUSE : DONE;
    },
  });
  c._create(true, 0);
  c._spawn(0, 4, 0);
  return new Promise((resolve) => app.watchLongSteps(resolve));
}

describe('JSPI in a browser', () => {
  const driver = join(folder, 'browser.js');
  before(async () => linkDriver(driver, ['-Os', '-sJSPI', ...(await library())]));

  for (const name of ['chromium', 'firefox']) {
    test(`in ${name}, jobs take turns, and a cancelled one unwinds`, async (t) => {
      const browser = await launch(name);
      t.after(() => browser.close());
      const page = await openPage(browser);
      await page.addScriptTag({ content: readFileSync(driver, 'utf8') });
      await page.addScriptTag({ content: `window.result = (${pauseTwoJobs})();` });
      const log = await page.evaluate(() => window.result);
      assert.equal(log.join(), 'run 0,run 1,run 0,run 1,run 0,clean 0,unwind 1,clean 1');
      assert.deepEqual(page.problems, []);
    });
  }

  test("watchLongSteps reports a job's later turn, which runs after its slice", async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    const page = await openPage(browser);
    const contents = "export * as scheduler from 'slicewise'; export * from 'slicewise/trace';";
    const stdin = { contents, resolveDir: root };
    const [app] = buildSync({ stdin, bundle: true, globalName: 'app', write: false }).outputFiles;
    await page.addScriptTag({ content: `${app.text}\n${readFileSync(driver, 'utf8')}` });
    const report = await page.evaluate(reportSlowSecondTurn);
    assert.deepEqual(report, { name: 'driven', priority: 4, length: 60 });
  });

  // V8 never frees a suspended stack, and the tab crashes at about 20,000 of those. The program's
  // own memory cannot grow.
  test('100,000 jobs leave nothing behind', async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    const page = await openPage(browser);
    await page.addScriptTag({ content: readFileSync(driver, 'utf8') });
    assert.deepEqual(await page.evaluate(soak, 100_000), {
      endings: { resolved: 90_000, Error: 5000, AbortError: 5000 },
      leaked: 0,
    });
    assert.deepEqual(page.problems, []);
  });
});
