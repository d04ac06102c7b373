/* How many items of a loop pass between two reads of the clock, which costs more than a tiny item.
 */
#ifndef SW_PACE_H
#define SW_PACE_H

#include <stdint.h>

/* The largest batch is also the worst case: so many items run unchecked when they turn slow. */
enum {
  SW_MAX_BATCH = 32, /* hides a read behind items of 20 ns, each of which is a call */
  SW_MAX_RANGE = 256 /* for the caller's own loop, whose items may take 2 ns */
};

/* Between two reports of progress. It is about a frame: more reports than that cannot be seen. */
enum {
  SW_PROGRESS_INTERVAL_MS = 16
};

/* The size of the next batch, from 1 to `most`, after one of `size` items took `elapsed`
 * milliseconds. Start with 1. `most` is below 2^31. */
uint32_t sw_next_batch_size(uint32_t size, uint32_t most, double elapsed);

/* The `most` for a loop's later batches, after one that held the thread for `work` milliseconds. It
 * is 1 after a long block, since items that have turned slow once will do so again. */
uint32_t sw_batch_limit(uint32_t most, double work);

/* A batch that was one call, and the time from that call to its result, waits included. */
typedef struct sw_range {
  uint32_t size;
  double elapsed;
} sw_range;

/* As sw_next_batch_size, for calls that may have a cost whatever their size. `other` is the latest
 * range of another size than `last`, or zeroed. `last` held the thread for `work` milliseconds, and
 * the slice has `time_left`. */
uint32_t sw_next_range_size(sw_range last, sw_range other, uint32_t most, double work,
                            double time_left);

#endif
