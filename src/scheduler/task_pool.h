/* The tasks' records, and which of them are free. */
#ifndef SW_TASK_POOL_H
#define SW_TASK_POOL_H

#include "invariant.h"
#include "task.h"

typedef struct sw_task_pool {
  sw_task *tasks;    /* indexed by slot; record 0 is never used */
  uint32_t capacity; /* records, with record 0 */
  uint32_t taken;
  sw_slot highest; /* slots above it have not been taken since the pool was last empty */
  sw_slot first_free;
} sw_task_pool;

static inline bool sw_task_pool_is_full(const sw_task_pool *pool) {
  return pool->taken + 1 >= pool->capacity;
}

/* Takes a free slot, at most one above any taken before. The pool must not be full. */
static inline sw_slot sw_task_pool_take(sw_task_pool *pool) {
  SW_ASSERT(!sw_task_pool_is_full(pool));
  pool->taken++;
  sw_slot slot = pool->first_free;
  if (slot == SW_NO_SLOT) {
    return ++pool->highest;
  }
  pool->first_free = pool->tasks[slot].next;
  return slot;
}

/* Frees a taken slot. */
static inline void sw_task_pool_release(sw_task_pool *pool, sw_slot slot) {
  SW_ASSERT(pool->taken > 0);
  pool->tasks[slot].next = pool->first_free;
  pool->first_free = slot;
  /* An empty pool starts over, so that the next burst walks memory in order. */
  if (--pool->taken == 0) {
    pool->highest = SW_NO_SLOT;
    pool->first_free = SW_NO_SLOT;
  }
}

#endif
