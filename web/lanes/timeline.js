// What the lanes' timeline shows besides the scheduler's own tasks.

/** @import { Frame } from './frames.js' */

/** A render with no task under it is not in the scheduler's trace. @param {Frame[]} frames */
function microtaskRenders(frames) {
  return frames.flatMap(({ moment, tasks, time }, index) => {
    if (moment.type !== 'render' || tasks.some(({ status }) => status === 'running')) return [];
    const commit = frames.slice(index).find((frame) => frame.moment.type === 'commit');
    return [{ start: time, end: commit?.time ?? time, text: commit?.commits.at(-1) ?? '' }];
  });
}

/** Each lasts from when it came until its handler ran. @param {Frame[]} frames */
function events(frames) {
  const times = new Map(
    frames.flatMap(({ moment, time }) => (moment.type === 'update' ? [[moment.cause, time]] : [])),
  );
  return [...times].map(([{ at, handler }, end]) => ({ start: at, end, text: handler.name }));
}

/** @param {Frame[]} frames */
export function rowsOutsideTasks(frames) {
  return [
    { label: 'Microtasks', marks: microtaskRenders(frames) },
    { label: 'Events waiting', marks: events(frames) },
  ].filter(({ marks }) => marks.length > 0);
}
