// `slicewise/tasks`: long work as promises, on the page's one queue.
import * as C from '#constants';
import { queue } from './queue/page.js';
import { checkKeys, wrongArgument } from './shared/arguments.js';

export { JobController } from './tasks/controller.js';
export { whenIdle } from './tasks/idle.js';
export { latest } from './tasks/latest.js';
export { filter, forEach, forEachRange, map } from './tasks/loops.js';
export { run } from './tasks/run.js';
export { sort } from './tasks/sort.js';
export { yieldIfNeeded } from './tasks/yield.js';

/** @typedef {import('./tasks/types.js').JobSignal} JobSignal */
/** @typedef {import('./tasks/types.js').Priority} Priority */
/** @typedef {import('./tasks/types.js').Settings} Settings */
/** @typedef {import('./tasks/types.js').TaskOptions} TaskOptions */
/** @typedef {import('./tasks/types.js').YieldOptions} YieldOptions */

/** @type {Map<unknown, number>} */
const KEEP_FRAMES = new Map([
  ['jobs', C.SW_KEEP_FRAMES_JOBS],
  ['all', C.SW_KEEP_FRAMES_ALL],
  ['none', C.SW_KEEP_FRAMES_NONE],
]);

/**
 * Changes the settings that are given, for every task on the queue, React's too.
 * @param {Settings} settings
 */
export function configure(settings) {
  checkKeys('configure', 'settings', settings, ['sliceLength', 'yieldWhenOverdue', 'keepFrames']);
  const { sliceLength, yieldWhenOverdue, keepFrames } = settings;
  if (sliceLength !== undefined && !(Number.isFinite(sliceLength) && sliceLength > 0)) {
    throw wrongArgument(
      'configure',
      'settings.sliceLength',
      'a finite number above 0',
      sliceLength,
    );
  }
  if (yieldWhenOverdue !== undefined && typeof yieldWhenOverdue !== 'boolean') {
    throw wrongArgument('configure', 'settings.yieldWhenOverdue', 'a boolean', yieldWhenOverdue);
  }
  if (keepFrames !== undefined && !KEEP_FRAMES.has(keepFrames)) {
    throw wrongArgument('configure', 'settings.keepFrames', "'jobs', 'all' or 'none'", keepFrames);
  }
  queue.configure({ sliceLength, yieldWhenOverdue, keepFrames: KEEP_FRAMES.get(keepFrames) });
}

/**
 * Tells whether the C core runs as WebAssembly or as its JavaScript translation, and why.
 * @returns {{ name: 'wasm' | 'js', reason: string }}
 */
export function getEngine() {
  return queue.describeEngine();
}
