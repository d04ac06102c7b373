#include "runner_queue.h"

static void tell_host(sw_own_queue *queue) {
  if (queue->host.changed != NULL) {
    queue->host.changed(queue);
  }
}

static sw_status schedule(sw_scheduler *scheduler, sw_index index, sw_priority priority,
                          double delay, sw_ticket *ticket) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  sw_slot slot = sw_core_schedule(&queue->core, priority, queue->host.now(queue), delay);
  if (slot == SW_NO_SLOT) {
    bool full = sw_core_pending(&queue->core) == SW_MAX_TASKS;
    return full ? SW_ERROR_TOO_MANY_TASKS : SW_ERROR_NO_MEMORY;
  }
  sw_index *index_of_slot = sw_runner_reserve(scheduler, queue->index_of_slot,
                                              &queue->slot_capacity, sizeof(sw_index), slot);
  if (index_of_slot == NULL) {
    sw_core_cancel(&queue->core, slot);
    return SW_ERROR_NO_MEMORY;
  }
  index_of_slot[slot] = index;
  queue->index_of_slot = index_of_slot;
  *ticket = slot;
  tell_host(queue);
  return SW_OK;
}

static void cancel(sw_scheduler *scheduler, sw_ticket ticket) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  sw_core_cancel(&queue->core, ticket);
  tell_host(queue);
}

static bool should_yield(const sw_scheduler *scheduler) {
  const sw_own_queue *queue = (const sw_own_queue *)scheduler;
  return sw_core_should_yield(&queue->core, queue->host.now(queue));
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
  sw_backend backend = {schedule, cancel, should_yield, destroy};
  *scheduler = sw_runner_create(allocator, bytes, backend);
  if (*scheduler == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  sw_own_queue *queue = (sw_own_queue *)*scheduler;
  *queue = (sw_own_queue){.scheduler = **scheduler, .host = host};
  sw_core_init(&queue->core, allocator);
  if (slice_length > 0) {
    queue->core.slice_length = slice_length;
  }
  return SW_OK;
}

sw_own_queue *sw_own_queue_of(sw_scheduler *scheduler) {
  return scheduler->backend.schedule == schedule ? (sw_own_queue *)scheduler : NULL;
}

void sw_own_queue_run_slice(sw_own_queue *queue) {
  sw_core *core = &queue->core;
  double now = queue->host.now(queue);
  sw_core_begin_slice(core, now);
  for (sw_step step = sw_core_next(core, now); step.slot != SW_NO_SLOT;
       step = sw_core_next(core, now)) {
    if (step.kind == SW_STEP_BECAME_READY) {
      continue;
    }
    if (sw_runner_run(&queue->scheduler, queue->index_of_slot[step.slot])) {
      sw_core_continue(core);
    }
    now = queue->host.now(queue);
  }
  sw_core_end_slice(core);
}

void sw_own_queue_wake(sw_own_queue *queue) {
  double now = queue->host.now(queue);
  sw_core_timer_fired(&queue->core);
  while (sw_core_promote(&queue->core, now) != SW_NO_SLOT) {
  }
}
