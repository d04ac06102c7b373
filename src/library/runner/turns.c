/* Running tasks, and what may happen to a task between its turns. */
#include "turns.h"

#include "scheduler/invariant.h"

sw_status sw_runner_check_idle(const sw_scheduler *scheduler) {
  if (scheduler->destroyed) {
    return SW_ERROR_DESTROYED;
  }
  return scheduler->entered ? SW_ERROR_ALREADY_RUNNING : SW_OK;
}

/* Only for when no cleanup is running. One that threw has skipped the code that resets these. */
static void reset_cleanup_state(sw_scheduler *scheduler) {
  scheduler->outcome = SW_OUTCOME_NONE;
  scheduler->cleanups = 0;
  scheduler->refusing = false;
}

void sw_runner_enter(sw_scheduler *scheduler) {
  SW_ASSERT(!scheduler->entered);
  if (sw_runner_has_event_loop(scheduler)) {
    reset_cleanup_state(scheduler);
  }
  scheduler->entered = true;
}

void sw_runner_leave(sw_scheduler *scheduler) {
  scheduler->entered = false;
  sw_runner_free_if_destroyed(scheduler);
}

static bool has_another_turn(const sw_record *record, sw_progress progress) {
  bool wants_to = progress == SW_CONTINUE || progress == SW_PAUSE || progress == SW_WAIT;
  return wants_to && (record->must_return || !(record->cancelled || record->failed));
}

static sw_progress end_turn(sw_scheduler *scheduler, sw_progress progress) {
  sw_index index = scheduler->running;
  sw_record *record = &scheduler->records[index];
  scheduler->running = SW_NO_INDEX;
  if (!has_another_turn(record, progress)) {
    sw_runner_finish(scheduler, index);
    return SW_DONE;
  }
  record->follows_job_rules |= progress != SW_CONTINUE;
  if (record->detached) {
    return SW_WAIT;
  }
  if (progress == SW_WAIT && (record->woken || record->cancelled)) {
    progress = SW_PAUSE;
  }
  record->waiting = progress == SW_WAIT;
  /* A job with a stack keeps a wake for its next sw_wait, since it may pause anywhere before. */
  record->woken = record->woken && record->job != NULL;
  return progress;
}

sw_progress sw_runner_run(sw_scheduler *scheduler, sw_index index) {
  /* A cleanup may run the scheduler, and the tasks that then run are not in that cleanup. */
  sw_outcome outer = scheduler->outcome;
  scheduler->outcome = SW_OUTCOME_NONE;
  const sw_record *record = &scheduler->records[index];
  SW_ASSERT(scheduler->entered && record->task != NULL);
  scheduler->running = index;
  sw_progress progress = end_turn(scheduler, record->task(scheduler, record->data));
  scheduler->outcome = outer;
  return progress;
}

void sw_runner_recover(sw_scheduler *scheduler) {
  reset_cleanup_state(scheduler);
  scheduler->entered = true;
  if (scheduler->running != SW_NO_INDEX) {
    scheduler->records[scheduler->running].failed = true;
    end_turn(scheduler, SW_DONE);
  }
  sw_runner_leave(scheduler);
}

sw_progress sw_runner_detach(sw_scheduler *scheduler) {
  scheduler->records[scheduler->running].detached = true;
  return SW_WAIT;
}

void sw_runner_requeue(sw_scheduler *scheduler, sw_index index) {
  scheduler->records[index].detached = false;
  scheduler->backend.wake(scheduler, index, false);
}

void sw_runner_begin_detached_turn(sw_scheduler *scheduler, sw_index index) {
  sw_runner_enter(scheduler);
  scheduler->running = index;
  scheduler->records[index].detached = false;
}

void sw_runner_end_detached_turn(sw_scheduler *scheduler, sw_progress progress) {
  sw_index index = scheduler->running;
  if (end_turn(scheduler, progress) == SW_PAUSE) {
    scheduler->backend.wake(scheduler, index, true);
  }
  sw_runner_leave(scheduler);
}

sw_record *sw_runner_current(const sw_scheduler *scheduler) {
  if (scheduler == NULL || scheduler->running == SW_NO_INDEX ||
      scheduler->outcome != SW_OUTCOME_NONE) {
    return NULL;
  }
  return &scheduler->records[scheduler->running];
}

bool sw_should_yield(const sw_scheduler *scheduler) {
  if (scheduler == NULL || scheduler->running == SW_NO_INDEX) {
    return false;
  }
  return scheduler->records[scheduler->running].cancelled ||
         scheduler->backend.should_yield(scheduler);
}

static sw_status update_priority(sw_scheduler *scheduler, sw_index index) {
  const sw_record *record = &scheduler->records[index];
  sw_priority priority = record->idle_until_woken ? SW_PRIORITY_IDLE : record->own_priority;
  if (record->lent_priority != 0 && record->lent_priority < priority) {
    priority = record->lent_priority;
  }
  if (record->priority == priority) {
    return SW_OK;
  }
  sw_status status = scheduler->backend.set_priority(scheduler, index, priority);
  if (status == SW_OK && record->job != NULL) {
    scheduler->on_job_priority(record->job);
  }
  return status;
}

void sw_runner_make_idle_until_woken(sw_scheduler *scheduler) {
  scheduler->records[scheduler->running].idle_until_woken = true;
  update_priority(scheduler, scheduler->running);
}

void sw_runner_lend_priority(sw_scheduler *scheduler, sw_index index, sw_priority priority) {
  if (scheduler->records[index].task != NULL) {
    scheduler->records[index].lent_priority = priority;
    update_priority(scheduler, index);
  }
}

bool sw_wake(sw_scheduler *scheduler, sw_handle handle) {
  sw_index index = sw_runner_find(scheduler, handle);
  if (index == SW_NO_INDEX) {
    return false;
  }
  sw_record *record = &scheduler->records[index];
  if (record->idle_until_woken) {
    record->idle_until_woken = false;
    update_priority(scheduler, index);
  }
  if (record->waiting) {
    record->waiting = false;
    scheduler->backend.wake(scheduler, index, false);
    return true;
  }
  record->woken = index == scheduler->running || record->job != NULL;
  return record->woken;
}

sw_status sw_set_priority(sw_scheduler *scheduler, sw_handle handle, sw_priority priority) {
  sw_status status = sw_runner_check(scheduler, 0, priority, true);
  sw_index index = sw_runner_find(scheduler, handle);
  if (status != SW_OK || index == SW_NO_INDEX) {
    return status;
  }
  sw_record *record = &scheduler->records[index];
  sw_record before = *record;
  record->own_priority = priority;
  record->idle_until_woken = false;
  status = update_priority(scheduler, index);
  if (status != SW_OK) {
    *record = before;
  }
  return status;
}
