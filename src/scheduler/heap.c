#include "heap.h"

#include "invariant.h"

/* Both loops carry the moving slot along and write it once, where it comes to rest. */

void sw_heap_push(sw_heap *heap, const sw_task *tasks, sw_slot slot) {
  sw_slot *cells = heap->cells;
  uint32_t at = heap->count++;
  while (at > 0) {
    uint32_t parent = (at - 1) / 2;
    if (!sw_task_precedes(&tasks[slot], &tasks[cells[parent]])) {
      break;
    }
    sw_inspect_swap(heap, at, parent);
    cells[at] = cells[parent];
    at = parent;
  }
  cells[at] = slot;
}

void sw_heap_pop(sw_heap *heap, const sw_task *tasks) {
  SW_ASSERT(heap->count > 0);
  sw_slot *cells = heap->cells;
  uint32_t count = --heap->count;
  sw_slot last = cells[count];
  uint32_t at = 0;
  for (uint32_t child = 1; child < count; child = 2 * at + 1) {
    /* A branch, not arithmetic: in a large heap, a guess fetches the next level early. */
    if (child + 1 < count && sw_task_precedes(&tasks[cells[child + 1]], &tasks[cells[child]])) {
      child++;
    }
    if (!sw_task_precedes(&tasks[cells[child]], &tasks[last])) {
      break;
    }
    sw_inspect_swap(heap, at, child);
    cells[at] = cells[child];
    at = child;
  }
  cells[at] = last;
}
