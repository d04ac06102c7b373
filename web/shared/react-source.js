// Where React does what each piece of C on the page does.

/** The release of react-dom that Slicewise follows. Its tag also holds `scheduler` 0.28.0. */
export const REACT_VERSION = '19.3.1';

/** By React's file, and then by its function: the C functions. */
const COUNTERPARTS = {
  'scheduler/src/forks/Scheduler.js': {
    advanceTimers: ['sw_core_promote', 'make_ready'],
    performWorkUntilDeadline: ['sw_core_begin_slice', 'sw_core_end_slice'],
    requestHostCallback: ['sw_core_request'],
    shouldYieldToHost: ['sw_core_should_yield'],
    unstable_cancelCallback: ['sw_queues_cancel'],
    unstable_scheduleCallback: ['sw_core_schedule_as', 'sw_timeout'],
    workLoop: ['sw_core_next', 'sw_queues_first_ready'],
  },
  'scheduler/src/SchedulerMinHeap.js': {
    compare: ['sw_task_precedes'],
    push: ['sw_ready_push'],
    siftDown: ['sw_heap_pop'],
    siftUp: ['sw_heap_push'],
  },
  'react-reconciler/src/ReactFiberBeginWork.js': { beginWork: ['sw_walk_visit'] },
  'react-reconciler/src/ReactFiberConcurrentUpdates.js': {
    markUpdateLaneFromFiberToRoot: ['sw_tree_mark'],
  },
  'react-reconciler/src/ReactFiberLane.js': { getNextLanes: ['sw_lanes_next', 'interrupts'] },
  'react-reconciler/src/ReactFiberRootScheduler.js': {
    scheduleTaskForRootDuringMicrotask: ['sw_schedule_decide'],
  },
  'react-reconciler/src/ReactFiberWorkLoop.js': {
    commitRoot: ['sw_render_commit'],
    performWorkOnRoot: ['may_slice'],
    scheduleUpdateOnFiber: ['sw_roots_update'],
  },
};

/** Undefined for C that React has nothing like. @param {string} cFunction */
export function counterpartOf(cFunction) {
  for (const [path, functions] of Object.entries(COUNTERPARTS)) {
    const name = Object.entries(functions).find(([, inC]) => inC.includes(cFunction))?.[0];
    const url = `https://github.com/react/react/blob/v${REACT_VERSION}/packages/${path}`;
    if (name) return { name, file: path.split('/').at(-1), url };
  }
}
