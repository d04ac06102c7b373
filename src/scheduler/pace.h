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

/* The size of the next batch, from 1 to `most`, after one of `size` items took `elapsed`
 * milliseconds. Start with 1. `most` is below 2^31. */
uint32_t sw_next_batch_size(uint32_t size, uint32_t most, double elapsed);

#endif
