// The build that the page looks inside must decide as the shipped one does.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import fc from 'fast-check';
import { instantiate as shipped } from '#core-engine';
import * as C from '../../build/constants.js';
import { writeEngine } from '../../js/tools/engines.js';
import { root, run } from '../../js/tools/shell.js';
import { compilerEnv, toolchains } from '../../js/tools/toolchains.js';

const SETTINGS = { seed: 12, numRuns: 60 };

// Under the project, where a .js file is a module; apart from the folders that other tests build in.
const scratch = mkdtempSync(join(root, 'build/inspect-'));
after(() => rmSync(scratch, { recursive: true }));

// Only a bundler knows `#constants`.
const readers = join(scratch, 'readers.js');
await build({
  stdin: {
    contents: `export * from './js/queue/inspection.js'; export * from './web/inspect/heaps.js';`,
    resolveDir: root,
  },
  alias: { '#constants': join(root, 'build/constants.js') },
  bundle: true,
  format: 'esm',
  outfile: readers,
});
const { BARE_HEAP, readHeap, steppedCore, watchHeap } = await import(pathToFileURL(readers));

async function buildInspection(toolchain) {
  const folder = join(scratch, toolchain);
  const options = { env: compilerEnv() };
  run('cmake', ['--preset', toolchain, '-B', folder], options);
  run('cmake', ['--build', folder, '--parallel', '2', '--target', 'inspect_module'], options);
  const { wasm, noWasm } = await writeEngine(folder, 'inspect');
  return { wasm: await import(pathToFileURL(wasm)), js: await import(pathToFileURL(noWasm)) };
}

const action = fc.record({
  kind: fc.constantFrom('schedule', 'schedule', 'schedule', 'cancel', 'wait', 'slice'),
  priority: fc.integer({ min: 1, max: 5 }),
  time: fc.constantFrom(0, 0, 1, 3, 250, 4750, 5000),
  choice: fc.nat(99),
});

/** The shipped exports, which join several calls into one, in the shape of the stepped core. */
function shippedCore() {
  const core = shipped().exports;
  core.init();
  let first;
  let ending = C.SW_ENDING_DONE;
  return {
    schedule: (...args) => ({
      slot: core.schedule(C.SW_PLAIN_TASK, ...args) >> C.SW_TAG_BITS,
    }),
    cancel: core.cancel,
    pending: core.pending,
    beginSlice(now) {
      first = core.beginSlice(now);
    },
    next(now) {
      const step = first ?? core.next(ending, now);
      [first, ending] = [undefined, C.SW_ENDING_DONE];
      const kind = step & C.SW_TAG_MASK;
      return { kind, slot: kind < C.SW_STEP_BECAME_READY ? 0 : step >> C.SW_TAG_BITS };
    },
    continues() {
      ending = C.SW_ENDING_CONTINUE;
    },
    endSlice() {},
  };
}

/** Carries out the actions on a core, and returns each of its steps, with tasks by id. */
function stepsOf(core, actions) {
  const steps = [];
  const idBySlot = new Map();
  let now = 0;

  function slice(continues) {
    core.beginSlice(now);
    for (;;) {
      const { kind, slot } = core.next(now);
      steps.push([kind, idBySlot.get(slot)]);
      if (slot === 0) break;
      if (kind < C.SW_STEP_RUN) continue;
      now += 2;
      if (continues) core.continues();
      else idBySlot.delete(slot);
    }
    core.endSlice();
  }

  for (const [id, { kind, priority, time, choice }] of actions.entries()) {
    if (kind === 'schedule') idBySlot.set(core.schedule(priority, now, time).slot, id);
    if (kind === 'wait') now += time;
    if (kind === 'slice') slice(choice < 30);
    if (kind === 'cancel' && idBySlot.size > 0) {
      const slot = [...idBySlot.keys()][choice % idBySlot.size];
      core.cancel(slot);
      idBySlot.delete(slot);
    }
  }
  for (now += 5000; core.pending() > 0; ) slice(false);
  return steps;
}

function checkOrder(instantiate) {
  const actions = fc.array(action, { minLength: 20, maxLength: 200, size: 'max' });
  const sameSteps = (program) =>
    assert.deepEqual(stepsOf(steppedCore(instantiate()), program), stepsOf(shippedCore(), program));
  fc.assert(fc.property(actions, sameSteps), SETTINGS);
}

function checkMoves(instantiate) {
  const pushesAndPops = fc.array(fc.option(fc.nat(9), { freq: 4 }), { maxLength: 16, size: 'max' });
  function movesEndInTheHeap(program) {
    const core = steppedCore(instantiate());
    for (const sortIndex of program) {
      const moves = watchHeap(core, BARE_HEAP);
      if (sortIndex === null) core.barePop();
      else core.barePush(sortIndex);
      assert.deepEqual(moves().at(-1)?.cells ?? [], readHeap(core, BARE_HEAP));
    }
  }
  fc.assert(fc.property(pushesAndPops, movesEndInTheHeap), SETTINGS);
}

for (const [toolchain, { name }] of Object.entries(toolchains)) {
  test(`the inspection build from ${name}`, async (t) => {
    for (const [engine, { instantiate }] of Object.entries(await buildInspection(toolchain))) {
      assert.equal(instantiate().name, engine);
      await t.test(`as ${engine}, takes the shipped core's steps`, () => checkOrder(instantiate));
      await t.test(`as ${engine}, logs every swap`, () => checkMoves(instantiate));
    }
  });
}
