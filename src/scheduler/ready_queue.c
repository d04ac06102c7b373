#include "ready_queue.h"

#include "invariant.h"

/* The FIFOs would leave an inspector nothing to see in the heap. */
#ifdef SW_INSPECT
#define SW_USE_FIFOS false
#else
#define SW_USE_FIFOS true
#endif

static sw_fifo *fifo_of(sw_ready_queue *queue, const sw_task *task) {
  return &queue->fifos[task->priority - SW_PRIORITY_IMMEDIATE];
}

void sw_ready_push(sw_ready_queue *queue, sw_task *tasks, sw_slot slot) {
  sw_fifo *fifo = fifo_of(queue, &tasks[slot]);
  bool in_order = fifo->head == SW_NO_SLOT || sw_task_precedes(&tasks[fifo->tail], &tasks[slot]);
  if (!SW_USE_FIFOS || !in_order) {
    sw_heap_push(&queue->heap, tasks, slot);
    return;
  }
  tasks[slot].next = SW_NO_SLOT;
  if (fifo->head == SW_NO_SLOT) {
    fifo->head = slot;
  } else {
    tasks[fifo->tail].next = slot;
  }
  fifo->tail = slot;
}

sw_slot sw_ready_first(const sw_ready_queue *queue, const sw_task *tasks) {
  sw_slot first = sw_heap_first(&queue->heap);
  for (int i = 0; i < SW_FIFO_COUNT; i++) {
    sw_slot head = queue->fifos[i].head;
    if (head == SW_NO_SLOT) {
      continue;
    }
    if (first == SW_NO_SLOT || sw_task_precedes(&tasks[head], &tasks[first])) {
      first = head;
    }
  }
  return first;
}

void sw_ready_pop(sw_ready_queue *queue, const sw_task *tasks, sw_slot first) {
  sw_fifo *fifo = fifo_of(queue, &tasks[first]);
  if (fifo->head == first) {
    fifo->head = tasks[first].next;
  } else {
    SW_ASSERT(sw_heap_first(&queue->heap) == first);
    sw_heap_pop(&queue->heap, tasks);
  }
}

void sw_ready_clear(sw_ready_queue *queue) {
  queue->heap.count = 0;
  for (int i = 0; i < SW_FIFO_COUNT; i++) {
    queue->fifos[i].head = SW_NO_SLOT;
  }
}
