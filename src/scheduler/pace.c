#include "pace.h"

/* Small against a slice, and above one step of Chromium's clock. */
static const double SLOW_BATCH_MS = 0.25;

/* It never divides by the time, which a coarse clock reports as 0 for most batches. When such a
 * clock steps, one batch looks slow, and climbing back costs only a few reads. */
uint32_t sw_next_batch_size(uint32_t size, uint32_t most, double elapsed) {
  if (elapsed > SLOW_BATCH_MS) {
    return 1;
  }
  return 2 * size < most ? 2 * size : most;
}
