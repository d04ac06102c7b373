// The least that any scheduler with these tasks must do: two clock reads, the task object and the
// call. It keeps no order and never yields.
import { defaultHost } from '../../js/queue/hosts.js';

/** @import { CallbackNode, FrameCallbackType } from 'slicewise' */

const clock = performance;
const host = defaultHost();
/** @type {(CallbackNode | null)[]} */
const tasks = [];
let count = 0;
let lastId = 0;
let posted = false;

function runAll() {
  for (let i = 0; i < count; ) {
    const task = /** @type {CallbackNode} */ (tasks[i]);
    tasks[i] = null;
    if (++i === count) {
      i = 0;
      count = 0;
    }
    task.callback(false);
    clock.now();
  }
  posted = false;
}

/** @type {(priorityLevel: number, callback: FrameCallbackType) => CallbackNode} */
export function unstable_scheduleCallback(priorityLevel, callback) {
  const startTime = clock.now();
  const expirationTime = startTime + 5000;
  const sortIndex = expirationTime;
  const task = { id: ++lastId, callback, priorityLevel, startTime, expirationTime, sortIndex };
  tasks[count++] = task;
  if (!posted) host.requestSlice(runAll);
  posted = true;
  return task;
}
