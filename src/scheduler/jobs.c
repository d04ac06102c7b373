#include "jobs.h"

double sw_task_timeout(const sw_task *task) {
  double timeout = sw_timeout((sw_priority)task->priority);
  /* Immediate's timeout is negative, and a pause must not bring a deadline forward. */
  return task->kind == SW_PAUSED_JOB && timeout > 0 ? 1.5 * timeout : timeout;
}

sw_slot sw_jobs_choose(sw_core *core) {
  sw_queues *queues = &core->queues;
  sw_slot fresh = sw_queues_first_ready(queues);
  sw_slot paused = sw_queues_first_in(queues, &queues->paused);
  if (fresh == SW_NO_SLOT || paused == SW_NO_SLOT) {
    return fresh | paused;
  }
  const sw_task *tasks = queues->pool.tasks;
  bool gives_way = core->fresh_goes_first && tasks[fresh].priority <= tasks[paused].priority;
  return gives_way || sw_task_precedes(&tasks[fresh], &tasks[paused]) ? fresh : paused;
}

bool sw_jobs_take_paused(sw_core *core) {
  if (core->job_settled) {
    return false;
  }
  sw_heap_pop(&core->queues.paused, core->queues.pool.tasks);
  core->paused_job_ran = true;
  return true;
}

sw_slot sw_core_set_priority(sw_core *core, sw_slot slot, sw_priority priority) {
  sw_queues *queues = &core->queues;
  sw_task task = queues->pool.tasks[slot];
  double old_timeout = sw_task_timeout(&task);
  task.priority = priority;
  if (task.state != SW_TASK_DELAYED) {
    task.sort_index += sw_task_timeout(&task) - old_timeout;
  }
  if (task.state != SW_TASK_READY) {
    queues->pool.tasks[slot] = task;
    return slot;
  }
  /* Finding an entry in a heap takes a search, so the old one is left behind as if cancelled. */
  if (!sw_queues_reserve(queues)) {
    return SW_NO_SLOT;
  }
  sw_queues_cancel(queues, slot);
  slot = sw_task_pool_take(&queues->pool);
  queues->pool.tasks[slot] = task;
  sw_queues_push(queues, slot);
  return slot;
}

sw_resumption sw_core_resumption(const sw_core *core, double now, bool another_goes) {
  if (!sw_core_should_yield(core, now)) {
    return another_goes ? SW_RESUME_FRESH : SW_RESUME_NOW;
  }
  /* If the slice ended by letting async code go, that code has used it up. */
  return core->last_ending == SW_ENDING_WAIT ? SW_RESUME_PAUSED : SW_RESUME_FRESH;
}
