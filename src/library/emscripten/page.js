// C's tasks in the page's queue. page.c decides what is queued, and when.

function sw_js_page_has_scheduler() {
  const page = Module['scheduler'] || {};
  const needed = ['unstable_scheduleCallback', 'unstable_cancelCallback', 'unstable_shouldYield'];
  return needed.every((name) => typeof page[name] === 'function');
}

/** The interface for jobs, which only Slicewise's own queue has. */
function swPageJobs() {
  return Module['scheduler']['unstable_scheduleCallback'][Symbol.for('slicewise.jobs')];
}

function sw_js_page_has_jobs() {
  return !!swPageJobs();
}

function sw_js_page_should_yield() {
  return Module['scheduler']['unstable_shouldYield']();
}

/** @param {SwPageWait} wait */
function swWithdrawTask(wait) {
  if (wait.task) Module['scheduler']['unstable_cancelCallback'](wait.task);
  wait.task = null;
}

/**
 * @param {number} scheduler
 * @param {number} turn
 * @param {number} recover
 * @param {number} index
 * @param {number} name
 */
function sw_js_page_open(scheduler, turn, recover, index, name) {
  /** @type {SwPageWait} */
  const wait = {
    name: name ? UTF8ToString(name) : 'C job',
    task: null,
    job: null,
    takeTurn: () => swRun(() => swCallC('iii', turn, [scheduler, index]), scheduler, recover),
    cancel() {
      swWithdrawTask(wait);
      if (wait.job) swPageJobs()['cancel'](wait.job);
    },
  };
  return swAddWait(wait);
}

/**
 * @param {number} id
 * @param {number} priority
 * @param {number} delay
 */
function sw_js_page_queue_task(id, priority, delay) {
  const page = Module['scheduler'];
  const wait = /** @type {SwPageWait} */ (swHost.waits[id]);
  /** @type {SwPageWait['task']} */
  let task = null;
  // The only public way to end a slice is to return a continuation.
  const endSlice = () => {};
  const runCTask = () => {
    const progress = wait.task === task ? wait.takeTurn() : SW_DONE;
    if (progress === SW_DONE) return undefined;
    return progress === SW_CONTINUE && wait.task === task ? runCTask : endSlice;
  };
  try {
    const left = wait.task ? wait.task['startTime'] - page['unstable_now']() : delay;
    task = page['unstable_scheduleCallback'](priority, runCTask, { ['delay']: left });
    swWithdrawTask(wait);
    wait.task = task;
    return true;
  } catch (_refusal) {
    return false;
  }
}

/**
 * @param {number} id
 * @param {number} priority
 * @param {boolean} paused
 * @param {number} delay
 */
function sw_js_page_queue_job(id, priority, paused, delay) {
  const wait = /** @type {SwPageWait} */ (swHost.waits[id]);
  try {
    if (!wait.job) wait.job = swPageJobs()['create'](priority, wait.takeTurn, wait.name);
    swPageJobs()['enqueue'](wait.job, paused ? SW_PAUSED_JOB : SW_FRESH_JOB, delay);
    return true;
  } catch (_refusal) {
    return false;
  }
}

/**
 * @param {number} id
 * @param {number} priority
 */
function sw_js_page_set_job_priority(id, priority) {
  const wait = /** @type {SwPageWait | undefined} */ (swHost.waits[id]);
  return !wait || !wait.job || swPageJobs()['setPriority'](wait.job, priority);
}

/** @param {number} id */
function sw_js_page_withdraw_task(id) {
  if (swHost.waits[id]) swWithdrawTask(/** @type {SwPageWait} */ (swHost.waits[id]));
}
