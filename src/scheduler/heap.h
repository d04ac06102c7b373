/* A binary min-heap of slots, in the order of sw_task_precedes. */
#ifndef SW_HEAP_H
#define SW_HEAP_H

#include "task.h"

typedef struct sw_heap {
  sw_slot *cells; /* the owner provides room for every push */
  uint32_t count;
} sw_heap;

/* The first slot, or SW_NO_SLOT when the heap is empty. */
static inline sw_slot sw_heap_first(const sw_heap *heap) {
  return heap->count > 0 ? heap->cells[0] : SW_NO_SLOT;
}

/* Adds a slot, which rises past every parent that it precedes. */
void sw_heap_push(sw_heap *heap, const sw_task *tasks, sw_slot slot);

/* Removes the first slot. The last one takes its place and sinks. The heap must not be empty. */
void sw_heap_pop(sw_heap *heap, const sw_task *tasks);

/* An inspecting build defines this function, and hears of each swap of two positions. */
#ifdef SW_INSPECT
void sw_inspect_swap(const sw_heap *heap, uint32_t from, uint32_t to);
#else
#define sw_inspect_swap(heap, from, to) ((void)0)
#endif

#endif
