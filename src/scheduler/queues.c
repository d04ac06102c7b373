#include "queues.h"

enum {
  MIN_GROWTH = 64
};

static bool is_cancelled(const sw_queues *queues, sw_slot slot) {
  return queues->pool.tasks[slot].state == SW_TASK_CANCELLED;
}

static void drop_cancelled(sw_queues *queues, sw_slot slot) {
  queues->cancelled--;
  sw_task_pool_release(&queues->pool, slot);
}

void sw_queues_push(sw_queues *queues, sw_slot slot) {
  sw_task *tasks = queues->pool.tasks;
  tasks[slot].state = SW_TASK_READY;
  queues->ready_count[sw_task_patience(&tasks[slot])]++;
  if (tasks[slot].kind == SW_PAUSED_JOB) {
    sw_heap_push(&queues->paused, tasks, slot);
  } else {
    sw_ready_push(&queues->ready, tasks, slot);
  }
}

/* Empties the queues and enters the live tasks again. The pool is full, so every record counts. */
static void sweep(sw_queues *queues) {
  sw_task *tasks = queues->pool.tasks;
  queues->timers.count = 0;
  queues->paused.count = 0;
  sw_ready_clear(&queues->ready);
  for (int i = 0; i < SW_PATIENCE_COUNT; i++) {
    queues->ready_count[i] = 0;
  }
  for (sw_slot slot = 1; slot < queues->pool.capacity; slot++) {
    if (tasks[slot].state == SW_TASK_CANCELLED) {
      drop_cancelled(queues, slot);
    } else if (tasks[slot].state == SW_TASK_DELAYED) {
      sw_heap_push(&queues->timers, tasks, slot);
    } else if (tasks[slot].state == SW_TASK_READY) {
      sw_queues_push(queues, slot);
    }
  }
}

/* Copies from the end, because the old place and the new one may overlap. */
static void move_cells_up(sw_heap *heap, const sw_slot *from, sw_slot *to) {
  for (uint32_t i = heap->count; i > 0; i--) {
    to[i - 1] = from[i - 1];
  }
  heap->cells = to;
}

/* The block holds the records, then the cells of the ready heap, the timers and the paused jobs. */
static bool grow(sw_queues *queues) {
  sw_task_pool *pool = &queues->pool;
  uint32_t before = pool->capacity;
  uint32_t after = 2 * before + MIN_GROWTH; /* seldom: each growth can cost V8 a full collection */
  size_t bytes = after * (sizeof(sw_task) + 3 * sizeof(sw_slot));
  sw_task *tasks = queues->allocator.resize(queues->allocator.context, pool->tasks, bytes);
  if (tasks == NULL) {
    return false;
  }
  sw_slot *from = (sw_slot *)(tasks + before);
  sw_slot *to = (sw_slot *)(tasks + after);
  move_cells_up(&queues->paused, from + before + before, to + after + after);
  move_cells_up(&queues->timers, from + before, to + after);
  move_cells_up(&queues->ready.heap, from, to);
  pool->tasks = tasks;
  pool->capacity = after;
  return true;
}

bool sw_queues_reserve(sw_queues *queues) {
  if (!sw_task_pool_is_full(&queues->pool)) {
    return true;
  }
  /* A sweep costs as much as growing does, and is chosen when it frees more than half. */
  bool mostly_live = queues->cancelled <= sw_queues_live(queues);
  if (mostly_live && grow(queues)) {
    return true;
  }
  if (queues->cancelled == 0) {
    return false;
  }
  sweep(queues);
  return true;
}

void sw_queues_cancel(sw_queues *queues, sw_slot slot) {
  sw_task *task = &queues->pool.tasks[slot];
  SW_ASSERT(task->state < SW_TASK_RUNNING);
  if (task->state == SW_TASK_READY) {
    queues->ready_count[sw_task_patience(task)]--;
  }
  task->state = SW_TASK_CANCELLED;
  queues->cancelled++;
}

sw_slot sw_queues_first_ready(sw_queues *queues) {
  for (;;) {
    sw_slot first = sw_ready_first(&queues->ready, queues->pool.tasks);
    if (first == SW_NO_SLOT || !is_cancelled(queues, first)) {
      return first;
    }
    sw_ready_pop(&queues->ready, queues->pool.tasks, first);
    drop_cancelled(queues, first);
  }
}

sw_slot sw_queues_first_in(sw_queues *queues, sw_heap *heap) {
  for (;;) {
    sw_slot first = sw_heap_first(heap);
    if (first == SW_NO_SLOT || !is_cancelled(queues, first)) {
      return first;
    }
    sw_heap_pop(heap, queues->pool.tasks);
    drop_cancelled(queues, first);
  }
}

void sw_queues_destroy(sw_queues *queues) {
  sw_allocator allocator = queues->allocator;
  if (queues->pool.tasks != NULL) {
    allocator.resize(allocator.context, queues->pool.tasks, 0);
  }
  *queues = (sw_queues){.allocator = allocator};
}
