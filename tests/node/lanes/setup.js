import { createScheduler } from 'slicewise/create';
import { inspectLanes } from './load.js';
import { createWorld } from './world.js';

/** Lanes of their own on a virtual clock. `settle` runs everything that is left. */
export function virtualLanes(listener = () => {}) {
  const world = createWorld(createScheduler);
  const lanes = inspectLanes({ ...world, currentEvent: () => world.event }, listener);
  function settle() {
    world.runMicrotasks();
    world.runSlices(Infinity);
  }
  return { ...lanes, world, settle };
}

export function deferred() {
  const handle = {};
  handle.promise = new Promise((resolve, reject) => Object.assign(handle, { resolve, reject }));
  return handle;
}
