// Runs a script on the real lanes module and a real scheduler, both on a virtual clock.
import { startTrace } from 'slicewise/trace';
import { inspectLanes } from '../../js/lanes/inspect.js';
import { named } from '../shared/named.js';
import { onVirtualClock } from '../shared/virtual-clock.js';
import { TREE } from './cases.js';
import { createFilm } from './frames.js';

/** @import { CallbackNode, FrameCallbackType } from 'slicewise' */
/** @import { WorkNode } from 'slicewise/lanes' */
/** @import { Occasion, Readings, TaskView } from './frames.js' */

/** The browser's turn before each slice, in which the reader's events fit. */
const GAP_MS = 2;
/** A delay that puts a callback ahead of every host task, as a microtask is. */
const MICROTASK = -1e6;

/**
 * A scheduler that keeps a list of its tasks, and says when that has changed.
 * @param {import('slicewise/create').DisposableScheduler} scheduler
 * @param {() => void} onChange
 */
function watchTasks(scheduler, onChange) {
  /** @type {TaskView[]} */
  const tasks = [];

  /** @type {(priority: number, callback: FrameCallbackType) => CallbackNode} */
  function schedule(priority, callback) {
    /** @type {TaskView} */
    const view = { id: tasks.length + 1, priority, status: 'queued' };
    /** @type {FrameCallbackType} */
    const run = named(`task ${view.id}`, (overdue) => {
      view.status = 'running';
      const continues = callback(overdue);
      view.status = continues ? 'queued' : 'finished';
      onChange();
      return continues && run;
    });
    tasks.push(view);
    onChange();
    return scheduler.unstable_scheduleCallback(priority, run);
  }

  /** @param {CallbackNode} task */
  function cancel(task) {
    tasks[task.id - 1].status = 'cancelled';
    onChange();
    scheduler.unstable_cancelCallback(task);
  }

  return {
    tasks,
    scheduler: {
      ...scheduler,
      unstable_scheduleCallback: schedule,
      unstable_cancelCallback: cancel,
    },
  };
}

/**
 * @param {import('slicewise/lanes').Root} root
 * @param {(duration: number) => void} spend
 */
function plant(root, spend) {
  /** @type {Map<string, WorkNode<boolean>>} */
  const nodes = new Map();
  for (const { name, parent = '', cost = 0 } of TREE.slice(1)) {
    /** @param {boolean} updated */
    function* render(updated) {
      for (let spent = 0; updated && spent < cost; spent++) {
        if (spent > 0) yield;
        spend(1);
      }
    }
    nodes.set(name, (nodes.get(parent) ?? root).add({ state: false, render }));
  }
  return nodes;
}

/**
 * @param {import('./cases.js').Happening[]} script
 * @param {'react-19' | 'react-18'} timing
 */
export function perform(script, timing) {
  const clock = onVirtualClock(GAP_MS);
  /** @type {ReturnType<typeof createFilm> | undefined} */
  let film;
  const { scheduler, tasks } = watchTasks(clock.scheduler, () => film?.refresh());
  /** @type {{ type: string } | undefined} */
  let event;
  let inHandler = false;
  let justCommitted = false;

  /** @returns {Occasion} */
  function occasion() {
    if (inHandler) return 'update';
    if (justCommitted && timing === 'react-18') return 'commit';
    return tasks.some(({ status }) => status === 'running') ? 'task' : 'microtask';
  }

  /** @param {() => void} callback */
  const queueMicrotask = (callback) => clock.setTimer(callback, MICROTASK);

  const lanes = inspectLanes({ scheduler, queueMicrotask, currentEvent: () => event }, (step) => {
    if (step.type === 'microtask') return;
    film?.note(step, occasion());
    justCommitted = step.type === 'commit';
  });
  const root = lanes.createRoot({ timing });
  const nodes = lanes.flushSync(() => plant(root, clock.spend));
  clock.drain();

  /** @returns {Readings} */
  function read() {
    const { pending, childLanes, slotLane, slotIsFull } = lanes.stateOf(root);
    const views = [...nodes].map(([name, node]) => [
      name,
      { lanes: node.lanes, childLanes: node.childLanes },
    ]);
    return {
      time: scheduler.unstable_now(),
      pending,
      slot: { lane: slotLane, task: slotIsFull ? tasks.length : null },
      tasks: structuredClone(tasks),
      nodes: { [TREE[0].name]: { lanes: 0, childLanes }, ...Object.fromEntries(views) },
    };
  }

  /** @param {import('./cases.js').Happening} cause */
  function dispatch(cause) {
    const { type, updates } = cause.handler;
    event = type ? { type } : undefined;
    inHandler = true;
    for (const { node, inTransition = false } of updates) {
      film?.update(() => {
        const update = () => nodes.get(node)?.update(true);
        if (inTransition) lanes.startTransition(update);
        else update();
        return {
          type: 'update',
          cause,
          node,
          inTransition,
          lane: lanes.latestLane(/** @type {WorkNode<boolean>} */ (nodes.get(node))),
        };
      });
    }
    inHandler = false;
    event = undefined;
  }

  const names = new Map(
    [...nodes].map(([name, node]) => [/** @type {object | null} */ (node), name]),
  );
  film = createFilm(read, (node) => names.get(node) ?? TREE[0].name);
  const trace = startTrace({ scheduler: clock.scheduler });
  for (const happening of script) clock.setTimer(() => dispatch(happening), happening.at);
  clock.drain();
  return { frames: film.frames, recording: trace.stop() };
}
