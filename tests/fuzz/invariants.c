#include "invariants.h"

#include "../c/check.h"

enum {
  /* The pool doubles, plus 64, and only while half of it is live. */
  MAX_CAPACITY = 4 * MODEL_ROOM + 66
};

typedef struct census {
  const sw_task_pool *pool;
  bool seen[MAX_CAPACITY];
  bool live[MAX_CAPACITY];
  uint32_t live_count;
  uint32_t cancelled_count;
} census;

static const sw_task *see(census *c, sw_slot slot) {
  CHECK(slot != SW_NO_SLOT && slot <= c->pool->highest);
  CHECK(!c->seen[slot]);
  c->seen[slot] = true;
  return &c->pool->tasks[slot];
}

static const sw_task *count_task(census *c, sw_slot slot, sw_task_state state) {
  const sw_task *task = see(c, slot);
  if (task->state == SW_TASK_CANCELLED) {
    c->cancelled_count++;
  } else {
    CHECK(task->state == state);
    c->live[slot] = true;
    c->live_count++;
  }
  return task;
}

static void check_heap(census *c, const sw_heap *heap, sw_task_state state) {
  for (uint32_t at = 0; at < heap->count; at++) {
    const sw_task *task = count_task(c, heap->cells[at], state);
    /* A task whose priority has changed back is equal to the dead entry that it left. */
    CHECK(at == 0 || !sw_task_precedes(task, &c->pool->tasks[heap->cells[(at - 1) / 2]]));
  }
}

static void check_fifo(census *c, const sw_fifo *fifo, int priority) {
  const sw_task *before = NULL;
  for (sw_slot slot = fifo->head; slot != SW_NO_SLOT; slot = before->next) {
    const sw_task *task = count_task(c, slot, SW_TASK_READY);
    CHECK(task->priority == priority && task->kind != SW_PAUSED_JOB);
    CHECK(before == NULL || sw_task_precedes(before, task));
    CHECK(task->next != SW_NO_SLOT || slot == fifo->tail);
    before = task;
  }
}

static void check_free_list(census *c) {
  uint32_t free_count = 0;
  for (sw_slot slot = c->pool->first_free; slot != SW_NO_SLOT; slot = see(c, slot)->next) {
    free_count++;
  }
  CHECK(c->pool->taken + free_count == c->pool->highest);
}

static void check_against_model(census *c, const sw_queues *queues, const model *m) {
  CHECK(c->live_count == m->count);
  uint32_t ready[SW_PATIENCE_COUNT] = {0};
  for (uint32_t i = 0; i < m->count; i++) {
    const model_task *expected = &m->tasks[i];
    CHECK(c->live[expected->slot]);
    c->live[expected->slot] = false;
    const sw_task *task = &c->pool->tasks[expected->slot];
    CHECK(task->state == expected->state && task->kind == expected->kind);
    CHECK(task->priority == expected->priority && task->sort_index == expected->time);
    ready[sw_task_patience(task)] += task->state == SW_TASK_READY;
  }
  for (int i = 0; i < SW_PATIENCE_COUNT; i++) {
    CHECK(ready[i] == queues->ready_count[i]);
  }
}

void check_invariants(const sw_core *core, const model *m) {
  const sw_queues *queues = &core->queues;
  census c = {.pool = &queues->pool};
  CHECK(queues->pool.capacity <= MAX_CAPACITY);
  CHECK(queues->pool.highest == SW_NO_SLOT || queues->pool.highest < queues->pool.capacity);

  check_heap(&c, &queues->timers, SW_TASK_DELAYED);
  check_heap(&c, &queues->paused, SW_TASK_READY);
  check_heap(&c, &queues->ready.heap, SW_TASK_READY);
  for (int i = 0; i < SW_FIFO_COUNT; i++) {
    check_fifo(&c, &queues->ready.fifos[i], SW_PRIORITY_IMMEDIATE + i);
  }
  for (uint32_t i = 0; i < m->count; i++) {
    if (m->tasks[i].state == SW_TASK_WAITING) {
      count_task(&c, m->tasks[i].slot, SW_TASK_WAITING);
    }
  }
  if (core->running != SW_NO_SLOT) {
    count_task(&c, core->running, SW_TASK_RUNNING);
  }
  check_free_list(&c);

  CHECK(c.cancelled_count == queues->cancelled);
  CHECK(c.live_count + c.cancelled_count == queues->pool.taken);
  CHECK(c.live_count == sw_core_pending(core) + model_count(m, SW_TASK_WAITING));
  check_against_model(&c, queues, m);
}
