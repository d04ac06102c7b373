// `slicewise/tasks`: long work as promises, on the page's one queue.
import * as C from '#constants';
import { queue } from './queue/page.js';
import { BOOLEAN, checkKeys, checkOptional } from './shared/arguments.js';

export { JobController } from './tasks/controller.js';
export { whenIdle } from './tasks/idle.js';
export { latest } from './tasks/latest.js';
export { lines } from './tasks/lines.js';
export { filter, find, forEach, forEachRange, map } from './tasks/loops.js';
export { afterPaint } from './tasks/paint.js';
export { run } from './tasks/run.js';
export { sort } from './tasks/sort.js';
export { stages } from './tasks/stages.js';
export { yieldIfNeeded } from './tasks/yield.js';

/** @import { Kind } from './shared/arguments.js' */

/** @typedef {import('./tasks/types.js').CallContext} CallContext */
/** @typedef {import('./tasks/types.js').Input} Input */
/** @template T @typedef {import('./tasks/types.js').Items<T>} Items */
/** @typedef {import('./tasks/types.js').JobSignal} JobSignal */
/**
 * @template {unknown[]} Args
 * @template T
 * @typedef {import('./tasks/types.js').LatestFunction<Args, T>} LatestFunction
 */
/** @typedef {import('./tasks/types.js').LatestOptions} LatestOptions */
/** @typedef {import('./tasks/types.js').LoopOptions} LoopOptions */
/** @typedef {import('./tasks/types.js').PaintOptions} PaintOptions */
/** @typedef {import('./tasks/types.js').Priority} Priority */
/** @typedef {import('./tasks/types.js').ProgressListener} ProgressListener */
/** @typedef {import('./tasks/types.js').RangeOptions} RangeOptions */
/** @template T @typedef {import('./tasks/types.js').Result<T>} Result */
/** @typedef {import('./tasks/types.js').Settings} Settings */
/** @typedef {import('./tasks/types.js').TaskOptions} TaskOptions */
/** @typedef {import('./tasks/types.js').TypedArray} TypedArray */
/** @typedef {import('./tasks/types.js').YieldOptions} YieldOptions */

/** @type {Map<unknown, number>} */
const KEEP_FRAMES = new Map([
  ['jobs', C.SW_KEEP_FRAMES_JOBS],
  ['all', C.SW_KEEP_FRAMES_ALL],
  ['none', C.SW_KEEP_FRAMES_NONE],
]);

/** @type {Kind} */
const KEEPERS = { expected: "'jobs', 'all' or 'none'", accepts: (value) => KEEP_FRAMES.has(value) };

/** @type {Kind} */
const SLICE_LENGTH = {
  expected: 'a finite number above 0',
  accepts: (value) => Number.isFinite(value) && value > 0,
};

/**
 * Changes the settings that are given, for every task on the queue, React's too.
 * @param {Settings} settings
 */
export function configure(settings) {
  checkKeys('configure', 'settings', settings, ['sliceLength', 'yieldWhenOverdue', 'keepFrames']);
  const { sliceLength, yieldWhenOverdue, keepFrames } = settings;
  checkOptional('configure', 'settings.sliceLength', sliceLength, SLICE_LENGTH);
  checkOptional('configure', 'settings.yieldWhenOverdue', yieldWhenOverdue, BOOLEAN);
  checkOptional('configure', 'settings.keepFrames', keepFrames, KEEPERS);
  queue.configure({ sliceLength, yieldWhenOverdue, keepFrames: KEEP_FRAMES.get(keepFrames) });
}

/**
 * Tells whether the C core runs as WebAssembly or as its JavaScript translation, and why.
 * @returns {{ name: 'wasm' | 'js', reason: string }}
 */
export function getEngine() {
  const { name, reason } = queue.engine;
  return { name, reason };
}
