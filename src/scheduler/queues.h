/* Where tasks wait: the ready queue, the paused jobs and the timer heap, over one pool and one
 * block of memory.
 *
 * Each has room for every slot of the pool, so only sw_queues_reserve allocates. A task that was
 * accepted can always be moved, run and put back. */
#ifndef SW_QUEUES_H
#define SW_QUEUES_H

#include <slicewise/allocator.h>

#include "ready_queue.h"
#include "task_pool.h"

typedef struct sw_queues {
  sw_task_pool pool;
  sw_ready_queue ready;                    /* plain tasks and fresh jobs, by (deadline, id) */
  sw_heap paused;                          /* paused jobs, in the same order */
  sw_heap timers;                          /* delayed tasks, by (start, id) */
  uint32_t waiting;                        /* jobs that are in no queue */
  uint32_t cancelled;                      /* entries that still hold a slot */
  uint32_t ready_count[SW_PATIENCE_COUNT]; /* live tasks in `ready` and `paused` */
  sw_allocator allocator;
} sw_queues;

/* Tasks that are neither finished nor cancelled. */
static inline uint32_t sw_queues_live(const sw_queues *queues) {
  return queues->pool.taken - queues->cancelled;
}

/* Makes sure that the pool has a free slot. False when there is no memory; no task is lost. */
bool sw_queues_reserve(sw_queues *queues);

/* Adds a task whose sort index is its deadline to the ready queue or the paused jobs, by its kind.
 */
void sw_queues_push(sw_queues *queues, sw_slot slot);

/* Marks a delayed or ready task as cancelled. Its entry is dropped when it comes first, or swept
 * when the pool is full and dead entries outnumber live ones. */
void sw_queues_cancel(sw_queues *queues, sw_slot slot);

/* The first live task of the ready queue, or of `paused` or `timers`; or SW_NO_SLOT. Cancelled
 * tasks before it are dropped. */
sw_slot sw_queues_first_ready(sw_queues *queues);
sw_slot sw_queues_first_in(sw_queues *queues, sw_heap *heap);

/* Gives the memory back, and leaves the queues empty. */
void sw_queues_destroy(sw_queues *queues);

#endif
