/* How many items of a loop pass between two reads of the clock, which costs more than a tiny item.
 */
#ifndef SW_PACE_H
#define SW_PACE_H

#include <stdint.h>

enum {
  /* Enough to hide a read behind items of 10 ns. It is also the worst case: this many items run
   * unchecked when they suddenly turn slow. */
  SW_MAX_BATCH = 256
};

/* The size of the next batch, from 1 to SW_MAX_BATCH, after one of `size` items took `elapsed`
 * milliseconds. Start with 1. */
uint32_t sw_next_batch_size(uint32_t size, double elapsed);

#endif
