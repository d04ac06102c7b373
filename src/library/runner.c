/* A task or a cleanup may call any public function, which can move the table of records. So no
 * pointer to a record is kept across one, and the state is whole before one is called. */
#include "runner.h"

#include <float.h>

#include "scheduler/invariant.h"

enum {
  INDEX_BITS = 32,
  MIN_GROWTH = 16
};

sw_scheduler *sw_runner_create(sw_allocator allocator, size_t bytes, sw_backend backend) {
  sw_scheduler *scheduler = allocator.resize(allocator.context, NULL, bytes);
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
  sw_allocator allocator = scheduler->allocator;
  void *grown = allocator.resize(allocator.context, array, (size_t)count * item_size);
  if (grown != NULL) {
    *capacity = (uint32_t)count;
  }
  return grown;
}

void sw_runner_free(sw_scheduler *scheduler, void *block) {
  if (block != NULL) {
    scheduler->allocator.resize(scheduler->allocator.context, block, 0);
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

/* Frees a task's record, then runs its cleanup. */
static void finish(sw_scheduler *scheduler, sw_index index) {
  sw_record *record = &scheduler->records[index];
  record->task = NULL;
  /* A record whose generation wraps is never used again: its old handles would match. */
  if (++record->generation != 0) {
    record->next_free = scheduler->first_free;
    scheduler->first_free = index;
  }
  if (record->cleanup != NULL) {
    record->cleanup(record->data);
  }
}

static sw_status check_arguments(const sw_scheduler *scheduler, double delay, sw_priority priority,
                                 sw_task_fn task) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  if (task == NULL) {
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

static sw_status enqueue(sw_scheduler *scheduler, double delay, sw_priority priority,
                         sw_record record, sw_handle *handle) {
  if (scheduler->first_free == SW_NO_INDEX && !add_free_record(scheduler)) {
    return SW_ERROR_NO_MEMORY;
  }
  sw_index index = scheduler->first_free;
  sw_status status = scheduler->backend.schedule(scheduler, index, priority, delay, &record.ticket);
  if (status != SW_OK) {
    return status;
  }
  scheduler->first_free = scheduler->records[index].next_free;
  record.generation = scheduler->records[index].generation;
  scheduler->records[index] = record;
  handle->id = (uint64_t)record.generation << INDEX_BITS | index;
  return SW_OK;
}

sw_status sw_schedule_after(sw_scheduler *scheduler, double delay_ms, sw_priority priority,
                            sw_task_fn task, void *data, sw_cleanup_fn cleanup, sw_handle *handle) {
  sw_handle made = {0};
  sw_status status = check_arguments(scheduler, delay_ms, priority, task);
  if (status == SW_OK) {
    sw_record record = {.task = task, .data = data, .cleanup = cleanup};
    status = enqueue(scheduler, delay_ms, priority, record, &made);
  }
  /* Before the cleanup, because the handle may lie inside `data`. */
  if (handle != NULL) {
    *handle = made;
  }
  if (status != SW_OK && cleanup != NULL) {
    cleanup(data);
  }
  return status;
}

sw_status sw_schedule(sw_scheduler *scheduler, sw_priority priority, sw_task_fn task, void *data,
                      sw_cleanup_fn cleanup, sw_handle *handle) {
  return sw_schedule_after(scheduler, 0, priority, task, data, cleanup, handle);
}

static bool cancel(sw_scheduler *scheduler, sw_index index) {
  if (scheduler->records[index].task == NULL) {
    return false;
  }
  if (index == scheduler->running) {
    bool was_cancelled = scheduler->running_cancelled;
    scheduler->running_cancelled = true;
    return !was_cancelled;
  }
  scheduler->backend.cancel(scheduler, scheduler->records[index].ticket);
  finish(scheduler, index);
  return true;
}

bool sw_cancel(sw_scheduler *scheduler, sw_handle handle) {
  sw_index index = (sw_index)handle.id;
  if (scheduler == NULL || index == SW_NO_INDEX || index > scheduler->highest) {
    return false;
  }
  return scheduler->records[index].generation == handle.id >> INDEX_BITS &&
         cancel(scheduler, index);
}

static void cancel_all(sw_scheduler *scheduler) {
  for (sw_index index = 1; index <= scheduler->highest; index++) {
    cancel(scheduler, index);
  }
}

bool sw_should_yield(const sw_scheduler *scheduler) {
  if (scheduler == NULL || scheduler->running == SW_NO_INDEX) {
    return false;
  }
  return scheduler->running_cancelled || scheduler->backend.should_yield(scheduler);
}

void sw_destroy(sw_scheduler *scheduler) {
  if (scheduler == NULL || scheduler->destroyed) {
    return;
  }
  scheduler->destroyed = true;
  if (scheduler->entered) {
    cancel_all(scheduler);
  } else {
    sw_runner_leave(scheduler);
  }
}

void sw_runner_enter(sw_scheduler *scheduler) {
  SW_ASSERT(!scheduler->entered);
  scheduler->entered = true;
}

static void finish_running(sw_scheduler *scheduler) {
  sw_index index = scheduler->running;
  if (index != SW_NO_INDEX) {
    scheduler->running = SW_NO_INDEX;
    finish(scheduler, index);
  }
}

bool sw_runner_run(sw_scheduler *scheduler, sw_index index) {
  SW_ASSERT(scheduler->entered && scheduler->records[index].task != NULL);
  scheduler->running = index;
  scheduler->running_cancelled = false;
  sw_progress progress = scheduler->records[index].task(scheduler, scheduler->records[index].data);
  if (progress == SW_CONTINUE && !scheduler->running_cancelled) {
    scheduler->running = SW_NO_INDEX;
    return true;
  }
  finish_running(scheduler);
  return false;
}

void sw_runner_leave(sw_scheduler *scheduler) {
  finish_running(scheduler);
  scheduler->entered = false;
  if (!scheduler->destroyed) {
    return;
  }
  cancel_all(scheduler);
  if (scheduler->backend.destroy != NULL) {
    scheduler->backend.destroy(scheduler);
  }
  sw_runner_free(scheduler, scheduler->records);
  sw_runner_free(scheduler, scheduler);
}
