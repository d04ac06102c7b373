#include "pace.h"

#include <stdbool.h>

/* Small against a slice, and above one step of Chromium's clock. */
static const double SLOW_BATCH_MS = 0.25;

/* What browsers report as a long task. */
static const double LONG_BLOCK_MS = 50;

/* A range grows while its items explain less than this share of its time. */
static const double SHARE_OF_ITEMS = 0.75;

static uint32_t at_most(uint32_t size, uint32_t most) {
  return size < most ? size : most;
}

/* It never divides by the time, which a coarse clock reports as 0 for most batches. When such a
 * clock steps, one batch looks slow, and climbing back costs only a few reads. */
uint32_t sw_next_batch_size(uint32_t size, uint32_t most, double elapsed) {
  return elapsed > SLOW_BATCH_MS ? 1 : at_most(2 * size, most);
}

uint32_t sw_batch_limit(uint32_t most, double work) {
  return work > LONG_BLOCK_MS ? 1 : most;
}

/* Waits count here, because the visitor may work on its items after a wait, where no clock sees it.
 * A wait that is as long for any size then speaks for a larger range. */
static bool larger_is_cheaper(sw_range last, sw_range other) {
  double item_cost = (last.elapsed - other.elapsed) / ((double)last.size - other.size);
  return item_cost * last.size < SHARE_OF_ITEMS * last.elapsed;
}

uint32_t sw_next_range_size(sw_range last, sw_range other, uint32_t most, double work,
                            double time_left) {
  if (last.elapsed <= SLOW_BATCH_MS) {
    return at_most(2 * last.size, most);
  }
  if (last.size > 1 && !larger_is_cheaper(last, other)) {
    double smaller = 2 * time_left < work ? last.size * time_left / work : last.size / 2.0;
    return smaller >= 1 ? at_most((uint32_t)smaller, most) : 1;
  }
  /* At worst, the double range takes as long as two that would both have begun in this slice. */
  return at_most(work < time_left ? 2 * last.size : last.size, most);
}
