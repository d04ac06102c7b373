#include <math.h>

#include "check.h"
#include "scheduler/pace.h"

static void quick_batches_double_up_to_the_limit(void) {
  uint32_t size = 1;
  for (uint32_t expected = 2; expected <= SW_MAX_RANGE; expected *= 2) {
    size = sw_next_batch_size(size, SW_MAX_RANGE, 0.1);
    CHECK(size == expected);
  }
  CHECK(sw_next_batch_size(size, SW_MAX_RANGE, 0) == SW_MAX_RANGE);
}

static void any_limit_is_reached_and_kept(void) {
  CHECK(sw_next_batch_size(1, 1, 0) == 1);
  CHECK(sw_next_batch_size(2, 5, 0) == 4);
  CHECK(sw_next_batch_size(4, 5, 0) == 5);
  CHECK(sw_next_batch_size(SW_MAX_BATCH, SW_MAX_BATCH, 0) == SW_MAX_BATCH);
}

static void a_slow_batch_starts_over(void) {
  CHECK(sw_next_batch_size(SW_MAX_RANGE, SW_MAX_RANGE, 0.3) == 1);
  CHECK(sw_next_batch_size(1, SW_MAX_RANGE, INFINITY) == 1);
}

static void a_strange_clock_keeps_the_size_in_range(void) {
  CHECK(sw_next_batch_size(SW_MAX_RANGE, SW_MAX_RANGE, -1000) == SW_MAX_RANGE);
  CHECK(sw_next_batch_size(SW_MAX_RANGE, SW_MAX_RANGE, NAN) == SW_MAX_RANGE);
}

/* Whole nanoseconds, read through a clock that moves in steps. */
static void check_steady_items(uint64_t item, uint64_t clock_step) {
  uint64_t time = 0;
  uint64_t items = 0;
  uint64_t reads = 0;
  for (uint32_t size = 1; reads < 10000; reads++) {
    uint64_t steps_before = time / clock_step;
    time += size * item;
    items += size;
    CHECK(size == 1 || size * item <= 2000000);
    uint64_t steps = time / clock_step - steps_before;
    size = sw_next_batch_size(size, SW_MAX_RANGE, (double)(steps * clock_step) / 1e6);
  }
  /* With a read of 100 ns, that is at most 5% for items of 10 ns and more. */
  CHECK(reads * 100 * 20 <= items * item);
}

static void coarse_clocks_keep_batches_short_and_reads_rare(void) {
  for (uint64_t item = 10; item < 20000000; item *= 3) {
    check_steady_items(item, 1);
    check_steady_items(item, 100000);
    check_steady_items(item, 1000000);
  }
}

static void a_long_block_ends_batching(void) {
  CHECK(sw_batch_limit(SW_MAX_BATCH, 50) == SW_MAX_BATCH && sw_batch_limit(SW_MAX_BATCH, 51) == 1);
}

/* After a range of 8, and another of 4 that took 1 ms. */
static uint32_t range_after(double elapsed, double work, double time_left) {
  return sw_next_range_size((sw_range){8, elapsed}, (sw_range){4, 1}, 12, work, time_left);
}

static void a_range_grows_while_that_pays_and_fits(void) {
  CHECK(sw_next_range_size((sw_range){1, 3}, (sw_range){0}, SW_MAX_RANGE, 3, 5) == 2);
  CHECK(range_after(0.2, 0.2, 0.1) == 12);
  CHECK(range_after(1.5, 1.5, 2) == 12 && range_after(1.5, 1.5, 1) == 8);
  CHECK(range_after(1.5, 0, 1) == 12);
}

static void a_range_whose_items_take_the_time_shrinks(void) {
  CHECK(range_after(2, 2, 5) == 4 && range_after(20, 20, 5) == 2);
  CHECK(range_after(2, 2, -1) == 1 && range_after(INFINITY, INFINITY, 5) == 1);
}

int main(void) {
  RUN(a_long_block_ends_batching);
  RUN(a_range_grows_while_that_pays_and_fits);
  RUN(a_range_whose_items_take_the_time_shrinks);
  RUN(quick_batches_double_up_to_the_limit);
  RUN(any_limit_is_reached_and_kept);
  RUN(a_slow_batch_starts_over);
  RUN(a_strange_clock_keeps_the_size_in_range);
  RUN(coarse_clocks_keep_batches_short_and_reads_rare);
  return 0;
}
