// A page on a virtual clock, which writes down what a renderer asks of its scheduler.
//
//   +Normal#1   schedules task 1        cancel#1       cancels it
//   run#1       calls it (! = overdue)  cont           it returns a continuation
//   block(8)    an unsliced render      slice(256)     a sliced one, from the top unless resume-
//   paint       requestPaint            @5             the time, when it has changed
//   /           a new host task         B:             the root, where there are several
import { virtualHost } from '../../support/virtual-host.js';

const PRIORITY_NAMES = [null, 'Immediate', 'UserBlocking', 'Normal', 'Low', 'Idle'];

function recording(scheduler, note) {
  const numbers = new Map();
  const noting = (callback, number) => (overdue) => {
    note(`run#${number}${overdue ? '!' : ''}`);
    const continuation = callback(overdue);
    if (typeof continuation !== 'function') return null;
    note('cont');
    return noting(continuation, number);
  };
  return {
    ...scheduler,
    unstable_scheduleCallback(priority, callback) {
      const number = numbers.size + 1;
      note(`+${PRIORITY_NAMES[priority]}#${number}`);
      const task = scheduler.unstable_scheduleCallback(priority, noting(callback, number));
      numbers.set(task, number);
      return task;
    },
    unstable_cancelCallback(task) {
      note(`cancel#${numbers.get(task)}`);
      scheduler.unstable_cancelCallback(task);
    },
    unstable_requestPaint() {
      note('paint');
      scheduler.unstable_requestPaint();
    },
  };
}

/** `makeScheduler` is given the virtual host. */
export function createWorld(makeScheduler) {
  const host = virtualHost();
  const scheduler = makeScheduler(host);
  const microtasks = [];
  let notedTime = 0;
  let newHostTask = false;

  const world = {
    host,
    log: [],
    event: undefined,
    /** For the test's own tasks, which are not written down. */
    rawScheduler: scheduler,
    scheduler: recording(scheduler, (entry) => world.note(entry)),
    queueMicrotask: (callback) => microtasks.push(callback),

    note(entry) {
      if (newHostTask && world.log.length > 0) world.log.push('/');
      world.log.push(host.time === notedTime ? entry : `${entry}@${host.time}`);
      newHostTask = false;
      notedTime = host.time;
    },

    runMicrotasks() {
      while (microtasks.length > 0) microtasks.shift()();
    },

    /** One host task, inside an event of this type, or of none. */
    dispatch(type, handler) {
      newHostTask = true;
      world.event = type ? { type } : undefined;
      handler();
      world.runMicrotasks();
      world.event = undefined;
    },

    /** Slices in which nothing happens do not count. */
    runSlices(count, type = 'message') {
      for (let left = count; left > 0 && host.slices.length > 0; ) {
        const before = world.log.length;
        world.dispatch(type, host.runSlice);
        if (world.log.length > before) left--;
      }
    },
  };
  return world;
}

/** Runs a compiled `scheduler` package on a virtual host. */
export const peerScheduler = (compiled) => (host) =>
  compiled({}, { performance: { now: host.now }, setImmediate: host.requestSlice });
