/* Records, from scheduling to the cleanup, and the scheduler's own lifetime. */
#include "runner.h"

#include <float.h>

enum {
  INDEX_BITS = 32,
  MIN_GROWTH = 16
};

__attribute__((weak)) sw_scheduler *sw_runner_set_auto_yield(sw_scheduler *scheduler) {
  (void)scheduler;
  return NULL;
}

__attribute__((weak)) void sw_runner_let_malloc_fail(bool may_fail) {
  (void)may_fail;
}

double sw_runner_read_clock(double (*now)(void *context), void *context) {
  sw_scheduler *auto_yielding = sw_runner_set_auto_yield(NULL);
  double time = now(context);
  sw_runner_set_auto_yield(auto_yielding);
  return time;
}

static void *resize(sw_allocator allocator, void *block, size_t bytes) {
  sw_scheduler *auto_yielding = sw_runner_set_auto_yield(NULL);
  sw_runner_let_malloc_fail(true);
  void *resized = allocator.resize(allocator.context, block, bytes);
  sw_runner_let_malloc_fail(false);
  sw_runner_set_auto_yield(auto_yielding);
  return resized;
}

void *sw_runner_resize(void *scheduler, void *block, size_t bytes) {
  return resize(((sw_scheduler *)scheduler)->allocator, block, bytes);
}

sw_scheduler *sw_runner_create(sw_allocator allocator, size_t bytes, sw_backend backend) {
  sw_scheduler *scheduler = resize(allocator, NULL, bytes);
  if (scheduler != NULL) {
    *scheduler = (sw_scheduler){.backend = backend, .allocator = allocator};
  }
  return scheduler;
}

void *sw_runner_reserve(sw_scheduler *scheduler, void *array, uint32_t *capacity, size_t item_size,
                        uint32_t index) {
  if (index < *capacity) {
    return array;
  }
  uint64_t count = (uint64_t)index + index / 2 + MIN_GROWTH;
  if (count > UINT32_MAX / item_size) {
    return NULL;
  }
  void *grown = resize(scheduler->allocator, array, (size_t)count * item_size);
  if (grown != NULL) {
    *capacity = (uint32_t)count;
  }
  return grown;
}

void *sw_runner_allocate(sw_scheduler *scheduler, size_t bytes) {
  return resize(scheduler->allocator, NULL, bytes);
}

void sw_runner_free(sw_scheduler *scheduler, void *block) {
  if (block != NULL) {
    resize(scheduler->allocator, block, 0);
  }
}

static bool add_free_record(sw_scheduler *scheduler) {
  sw_index index = scheduler->highest + 1;
  sw_record *records = sw_runner_reserve(scheduler, scheduler->records, &scheduler->capacity,
                                         sizeof(sw_record), index);
  if (records == NULL) {
    return false;
  }
  records[index] = (sw_record){.next_free = scheduler->first_free};
  scheduler->records = records;
  scheduler->highest = index;
  scheduler->first_free = index;
  return true;
}

static void free_record(sw_scheduler *scheduler, sw_index index) {
  sw_record *record = &scheduler->records[index];
  record->task = NULL;
  scheduler->live--;
  /* A record whose generation wraps is never used again: its old handles would match. */
  if (++record->generation != 0) {
    record->next_free = scheduler->first_free;
    scheduler->first_free = index;
  }
}

/* The scheduler outlives the cleanup, even one that destroys it. */
static void run_cleanup(sw_scheduler *scheduler, sw_cleanup_fn cleanup, void *data,
                        sw_outcome outcome) {
  if (cleanup == NULL) {
    return;
  }
  sw_outcome outer = scheduler->outcome;
  scheduler->outcome = outcome;
  scheduler->cleanups++;
  sw_scheduler *auto_yielding = sw_runner_set_auto_yield(NULL);
  cleanup(data);
  sw_runner_set_auto_yield(auto_yielding);
  scheduler->cleanups--;
  scheduler->outcome = outer;
}

static sw_outcome outcome_of(const sw_record *record) {
  if (record->failed) {
    return SW_OUTCOME_FAILED;
  }
  return record->cancelled ? SW_OUTCOME_CANCELLED : SW_OUTCOME_FINISHED;
}

void sw_runner_finish(sw_scheduler *scheduler, sw_index index) {
  scheduler->backend.remove(scheduler, index);
  sw_record record = scheduler->records[index];
  free_record(scheduler, index);
  if (record.job != NULL) {
    scheduler->free_job(record.job);
  }
  run_cleanup(scheduler, record.cleanup, record.data, outcome_of(&record));
}

sw_outcome sw_task_outcome(const sw_scheduler *scheduler) {
  return scheduler != NULL ? scheduler->outcome : SW_OUTCOME_FAILED;
}

sw_status sw_runner_check(const sw_scheduler *scheduler, double delay, sw_priority priority,
                          bool has_function) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  if (!has_function) {
    return SW_ERROR_NULL_TASK;
  }
  if (priority < SW_PRIORITY_IMMEDIATE || priority > SW_PRIORITY_IDLE) {
    return SW_ERROR_BAD_PRIORITY;
  }
  if (!(delay >= 0 && delay <= DBL_MAX)) {
    return SW_ERROR_BAD_DELAY;
  }
  return scheduler->destroyed ? SW_ERROR_DESTROYED : SW_OK;
}

sw_status sw_runner_add(sw_scheduler *scheduler, sw_record record, double delay, const char *name,
                        sw_handle *handle) {
  if (scheduler->first_free == SW_NO_INDEX && !add_free_record(scheduler)) {
    return SW_ERROR_NO_MEMORY;
  }
  sw_index index = scheduler->first_free;
  scheduler->first_free = scheduler->records[index].next_free;
  record.generation = scheduler->records[index].generation;
  record.own_priority = record.priority;
  scheduler->records[index] = record;
  scheduler->live++;
  sw_status status = scheduler->backend.schedule(scheduler, index, delay, name);
  if (status != SW_OK) {
    free_record(scheduler, index);
  } else if (handle != NULL) {
    handle->id = (uint64_t)record.generation << INDEX_BITS | index;
  }
  return status;
}

sw_status sw_runner_refuse(sw_scheduler *scheduler, sw_status status, void *data,
                           sw_cleanup_fn cleanup, sw_handle *handle) {
  /* Before the cleanup, because the handle may lie inside `data`. */
  if (handle != NULL) {
    *handle = (sw_handle){0};
  }
  if (scheduler == NULL) {
    if (cleanup != NULL) {
      cleanup(data);
    }
  } else if (!scheduler->refusing) {
    scheduler->refusing = true;
    run_cleanup(scheduler, cleanup, data, SW_OUTCOME_FAILED);
    scheduler->refusing = false;
    sw_runner_free_if_destroyed(scheduler);
  }
  return status;
}

sw_status sw_schedule_after(sw_scheduler *scheduler, double delay_ms, sw_priority priority,
                            sw_task_fn task, void *data, sw_cleanup_fn cleanup, sw_handle *handle) {
  sw_status status = sw_runner_check(scheduler, delay_ms, priority, task != NULL);
  if (status == SW_OK) {
    sw_record record = {.task = task, .data = data, .cleanup = cleanup, .priority = priority};
    status = sw_runner_add(scheduler, record, delay_ms, NULL, handle);
  }
  return status == SW_OK ? SW_OK : sw_runner_refuse(scheduler, status, data, cleanup, handle);
}

sw_status sw_schedule(sw_scheduler *scheduler, sw_priority priority, sw_task_fn task, void *data,
                      sw_cleanup_fn cleanup, sw_handle *handle) {
  return sw_schedule_after(scheduler, 0, priority, task, data, cleanup, handle);
}

sw_index sw_runner_find(const sw_scheduler *scheduler, sw_handle handle) {
  sw_index index = (sw_index)handle.id;
  if (scheduler == NULL || index == SW_NO_INDEX || index > scheduler->highest) {
    return SW_NO_INDEX;
  }
  const sw_record *record = &scheduler->records[index];
  bool matches = record->task != NULL && record->generation == handle.id >> INDEX_BITS;
  return matches ? index : SW_NO_INDEX;
}

static bool cancel(sw_scheduler *scheduler, sw_index index) {
  sw_record *record = &scheduler->records[index];
  if (record->task == NULL || record->cancelled) {
    return false;
  }
  record->cancelled = true;
  if (index != scheduler->running && !record->must_return) {
    sw_runner_finish(scheduler, index);
  } else if (record->waiting) {
    record->waiting = false;
    scheduler->backend.wake(scheduler, index, false);
  }
  return true;
}

bool sw_cancel(sw_scheduler *scheduler, sw_handle handle) {
  sw_index index = sw_runner_find(scheduler, handle);
  if (index == SW_NO_INDEX) {
    return false;
  }
  bool cancelled = cancel(scheduler, index);
  sw_runner_free_if_destroyed(scheduler);
  return cancelled;
}

static void cancel_all(sw_scheduler *scheduler) {
  for (sw_index index = 1; index <= scheduler->highest; index++) {
    cancel(scheduler, index);
  }
}

void sw_runner_free_if_destroyed(sw_scheduler *scheduler) {
  if (!scheduler->destroyed || scheduler->entered || scheduler->cleanups > 0) {
    return;
  }
  /* Again, since a cleanup that threw may have cut sw_destroy short. */
  cancel_all(scheduler);
  if (scheduler->live > 0 && !sw_runner_has_event_loop(scheduler)) {
    scheduler->entered = true;
    scheduler->backend.drain(scheduler);
    scheduler->entered = false;
  }
  /* Jobs that have yet to return come here again after each of their turns. */
  if (scheduler->live > 0) {
    return;
  }
  if (scheduler->forget_exports != NULL) {
    scheduler->forget_exports(scheduler);
  }
  if (scheduler->backend.destroy != NULL) {
    scheduler->backend.destroy(scheduler);
  }
  sw_runner_free(scheduler, scheduler->records);
  sw_runner_free(scheduler, scheduler);
}

void sw_destroy(sw_scheduler *scheduler) {
  if (scheduler == NULL || scheduler->destroyed) {
    return;
  }
  scheduler->destroyed = true;
  cancel_all(scheduler);
  sw_runner_free_if_destroyed(scheduler);
}
