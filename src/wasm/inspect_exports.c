/* What the page's figures read of the heaps. This is added to core_exports.c in a private module,
 * built with SW_INSPECT; the package does not ship it. */
#include "core_exports.h"
#include "export.h"

typedef enum heap_name {
  READY_HEAP = 0,
  TIMER_HEAP = 1,
  BARE_HEAP = 2 /* belongs to no scheduler, and takes any sort index */
} heap_name;

enum {
  BARE_CAPACITY = 32,
  LOG_CAPACITY = 256
};

typedef struct swap {
  heap_name heap;
  uint32_t count; /* of the heap's cells at the time, which tells one pop's swaps from the next's */
  uint32_t from;
  uint32_t to;
} swap;

static sw_task bare_tasks[BARE_CAPACITY + 1];
static sw_slot bare_cells[BARE_CAPACITY];
static sw_heap bare_heap;
static uint32_t bare_pushes;

static swap swaps[LOG_CAPACITY];
static uint32_t swaps_logged;

static const sw_heap *heap_named(heap_name name) {
  if (name == BARE_HEAP) {
    return &bare_heap;
  }
  return name == TIMER_HEAP ? &sw_instance.queues.timers : &sw_instance.queues.ready.heap;
}

static heap_name name_of(const sw_heap *heap) {
  if (heap == &bare_heap) {
    return BARE_HEAP;
  }
  return heap == &sw_instance.queues.timers ? TIMER_HEAP : READY_HEAP;
}

/* The work loop's calls one by one, where core_exports.c joins them. */

SW_EXPORT(openSlice) void open_slice(double now) {
  sw_core_begin_slice(&sw_instance, now);
}

SW_EXPORT(step) uint32_t take_step(double now) {
  sw_step step = sw_core_next(&sw_instance, now);
  return step.slot << SW_TAG_BITS | step.kind;
}

SW_EXPORT(continues) void continues(void) {
  sw_core_continue(&sw_instance);
}

SW_EXPORT(closeSlice) void close_slice(void) {
  sw_core_end_slice(&sw_instance);
}

SW_EXPORT(forgetTimer) void forget_timer(void) {
  sw_core_timer_fired(&sw_instance);
}

/* The cells. A position must be below the heap's count. */

static const sw_task *task_at(heap_name name, uint32_t position) {
  const sw_task *tasks = name == BARE_HEAP ? bare_tasks : sw_instance.queues.pool.tasks;
  return &tasks[heap_named(name)->cells[position]];
}

SW_EXPORT(cellCount) uint32_t cell_count(heap_name name) {
  return heap_named(name)->count;
}

SW_EXPORT(cellId) uint32_t cell_id(heap_name name, uint32_t position) {
  return task_at(name, position)->id;
}

SW_EXPORT(cellSortIndex) double cell_sort_index(heap_name name, uint32_t position) {
  return task_at(name, position)->sort_index;
}

SW_EXPORT(cellPriority) uint32_t cell_priority(heap_name name, uint32_t position) {
  return task_at(name, position)->priority;
}

SW_EXPORT(cellCancelled) bool cell_cancelled(heap_name name, uint32_t position) {
  return task_at(name, position)->state == SW_TASK_CANCELLED;
}

/* The swaps since the log was cleared, as far as it has room. */

void sw_inspect_swap(const sw_heap *heap, uint32_t from, uint32_t to) {
  if (swaps_logged < LOG_CAPACITY) {
    swaps[swaps_logged++] = (swap){name_of(heap), heap->count, from, to};
  }
}

SW_EXPORT(clearSwaps) void clear_swaps(void) {
  swaps_logged = 0;
}

SW_EXPORT(swapCount) uint32_t swap_count(void) {
  return swaps_logged;
}

SW_EXPORT(swapHeap) heap_name swap_heap(uint32_t index) {
  return swaps[index].heap;
}

SW_EXPORT(swapCells) uint32_t swap_cells(uint32_t index) {
  return swaps[index].count;
}

SW_EXPORT(swapFrom) uint32_t swap_from(uint32_t index) {
  return swaps[index].from;
}

SW_EXPORT(swapTo) uint32_t swap_to(uint32_t index) {
  return swaps[index].to;
}

/* The bare heap. */

/* Ids start at 1 again. */
SW_EXPORT(bareClear) void bare_clear(void) {
  bare_heap.count = 0;
  bare_pushes = 0;
}

/* Returns the new entry's id, or 0 after BARE_CAPACITY pushes. */
SW_EXPORT(barePush) uint32_t bare_push(double sort_index) {
  if (bare_pushes == BARE_CAPACITY) {
    return 0;
  }
  sw_slot slot = ++bare_pushes;
  bare_tasks[slot] = (sw_task){.sort_index = sort_index, .id = slot};
  bare_heap.cells = bare_cells;
  sw_heap_push(&bare_heap, bare_tasks, slot);
  return slot;
}

/* Returns the id of the entry that was first, or 0 when there is none. */
SW_EXPORT(barePop) uint32_t bare_pop(void) {
  sw_slot first = sw_heap_first(&bare_heap);
  if (first != SW_NO_SLOT) {
    sw_heap_pop(&bare_heap, bare_tasks);
  }
  return first;
}
