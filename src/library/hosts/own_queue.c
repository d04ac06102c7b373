#include "own_queue.h"

_Static_assert((int)SW_CONTINUE == SW_ENDING_CONTINUE && (int)SW_PAUSE == SW_ENDING_PAUSE &&
                   (int)SW_WAIT == SW_ENDING_WAIT && (int)SW_DONE == SW_ENDING_DONE,
               "what a task returns is passed to the core as it is");

static void notify_host(sw_own_queue *queue) {
  if (queue->host.changed != NULL) {
    queue->host.changed(queue);
  }
}

/* Makes room for the core's next slot, which is at most one above any that it gave before. */
static bool reserve_slot(sw_own_queue *queue) {
  sw_index *grown =
      sw_runner_reserve(&queue->scheduler, queue->index_of_slot, &queue->slot_capacity,
                        sizeof(sw_index), queue->highest_slot + 1);
  if (grown != NULL) {
    queue->index_of_slot = grown;
  }
  return grown != NULL;
}

static void assign_slot(sw_own_queue *queue, sw_index index, sw_slot slot) {
  queue->index_of_slot[slot] = index;
  queue->scheduler.records[index].backend_id = slot;
  if (slot > queue->highest_slot) {
    queue->highest_slot = slot;
  }
}

static sw_status schedule(sw_scheduler *scheduler, sw_index index, double delay, const char *name) {
  (void)name;
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  if (queue->host.has_exited != NULL && queue->host.has_exited()) {
    return SW_ERROR_EXITED;
  }
  if (sw_core_is_full(&queue->core)) {
    return SW_ERROR_TOO_MANY_TASKS;
  }
  if (!reserve_slot(queue)) {
    return SW_ERROR_NO_MEMORY;
  }
  const sw_record *record = &scheduler->records[index];
  sw_task_kind kind = record->follows_job_rules ? SW_FRESH_JOB : SW_PLAIN_TASK;
  sw_slot slot =
      sw_core_schedule_as(&queue->core, kind, record->priority, queue->host.now(queue), delay);
  if (slot == SW_NO_SLOT) {
    return SW_ERROR_NO_MEMORY;
  }
  assign_slot(queue, index, slot);
  notify_host(queue);
  return SW_OK;
}

static void remove_task(sw_scheduler *scheduler, sw_index index) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  sw_core_cancel(&queue->core, scheduler->records[index].backend_id);
  notify_host(queue);
}

static void wake(sw_scheduler *scheduler, sw_index index, bool paused) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  sw_core_wake(&queue->core, scheduler->records[index].backend_id,
               paused ? SW_PAUSED_JOB : SW_FRESH_JOB, queue->host.now(queue));
  notify_host(queue);
}

static sw_status set_priority(sw_scheduler *scheduler, sw_index index, sw_priority priority) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  if (!reserve_slot(queue)) {
    return SW_ERROR_NO_MEMORY;
  }
  sw_slot slot = sw_core_set_priority(&queue->core, scheduler->records[index].backend_id, priority);
  if (slot == SW_NO_SLOT) {
    return SW_ERROR_NO_MEMORY;
  }
  assign_slot(queue, index, slot);
  scheduler->records[index].priority = priority;
  return SW_OK;
}

static bool should_yield(const sw_scheduler *scheduler) {
  const sw_own_queue *queue = (const sw_own_queue *)scheduler;
  return sw_core_should_yield(&queue->core, queue->host.now(queue));
}

static void drain(sw_scheduler *scheduler) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  while (sw_core_pending(&queue->core) > 0) {
    sw_own_queue_run_slice(queue, queue->host.now(queue));
  }
}

static void destroy(sw_scheduler *scheduler) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  if (queue->host.destroy != NULL) {
    queue->host.destroy(queue);
  }
  sw_core_destroy(&queue->core);
  sw_runner_free(scheduler, queue->index_of_slot);
}

sw_status sw_own_queue_create(sw_allocator allocator, size_t bytes, sw_host host,
                              double slice_length, sw_scheduler **scheduler) {
  if (!(slice_length >= 0)) {
    return SW_ERROR_BAD_SLICE;
  }
  sw_backend backend = {.schedule = schedule,
                        .remove = remove_task,
                        .wake = wake,
                        .set_priority = set_priority,
                        .should_yield = should_yield,
                        .drain = host.runs_by_itself ? NULL : drain,
                        .destroy = destroy};
  *scheduler = sw_runner_create(allocator, bytes, backend);
  if (*scheduler == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  sw_own_queue *queue = (sw_own_queue *)*scheduler;
  *queue = (sw_own_queue){.scheduler = **scheduler, .host = host};
  sw_core_init(&queue->core, (sw_allocator){sw_runner_resize, *scheduler});
  if (slice_length > 0) {
    queue->core.slice_length = queue->core.slice_after_input = slice_length;
  }
  return SW_OK;
}

sw_own_queue *sw_own_queue_of(sw_scheduler *scheduler, double (*now)(const sw_own_queue *queue)) {
  if (scheduler == NULL || scheduler->backend.schedule != schedule) {
    return NULL;
  }
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  return queue->host.now == now ? queue : NULL;
}

void sw_own_queue_run_slice(sw_own_queue *queue, double now) {
  sw_core *core = &queue->core;
  sw_core_begin_slice(core, now);
  for (sw_step step = sw_core_next(core, now); step.slot != SW_NO_SLOT;
       step = sw_core_next(core, now)) {
    if (step.kind == SW_STEP_BECAME_READY) {
      continue;
    }
    sw_progress progress = sw_runner_run(&queue->scheduler, queue->index_of_slot[step.slot]);
    now = queue->host.now(queue);
    sw_core_end_turn(core, (sw_ending)progress, now);
  }
  sw_core_end_slice(core);
}

void sw_own_queue_timer_fired(sw_own_queue *queue) {
  double now = queue->host.now(queue);
  sw_core_timer_fired(&queue->core);
  while (sw_core_promote(&queue->core, now) != SW_NO_SLOT) {
  }
}
