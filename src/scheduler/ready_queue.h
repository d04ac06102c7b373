/* The tasks that may run, in the order of one heap by (deadline, id).
 *
 * One priority's deadlines nearly always arrive in order, so each priority has a FIFO that takes
 * them in constant time. Only a task that arrives out of order goes to the heap. */
#ifndef SW_READY_QUEUE_H
#define SW_READY_QUEUE_H

#include <slicewise/priority.h>

#include "heap.h"

enum {
  SW_FIFO_COUNT = SW_PRIORITY_IDLE
};

typedef struct sw_fifo {
  sw_slot head;
  sw_slot tail; /* meaningless while there is no head */
} sw_fifo;

typedef struct sw_ready_queue {
  sw_fifo fifos[SW_FIFO_COUNT];
  sw_heap heap;
} sw_ready_queue;

/* Adds a task whose sort index is its deadline. */
void sw_ready_push(sw_ready_queue *queue, sw_task *tasks, sw_slot slot);

/* The task with the earliest deadline, or SW_NO_SLOT. */
sw_slot sw_ready_first(const sw_ready_queue *queue, const sw_task *tasks);

/* Removes `first`, which sw_ready_first has just returned. */
void sw_ready_pop(sw_ready_queue *queue, const sw_task *tasks, sw_slot first);

/* Forgets every task. */
void sw_ready_clear(sw_ready_queue *queue);

#endif
