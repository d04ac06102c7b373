#include "pace.h"

/* Small against a slice, and above one step of Chromium's clock. */
static const double SLOW_BATCH_MS = 0.25;

/* It never divides by the time, which a coarse clock reports as 0 for most batches. When such a
 * clock steps, one batch looks slow, and climbing back costs only eight reads. */
uint32_t sw_next_batch_size(uint32_t size, double elapsed) {
  if (elapsed > SLOW_BATCH_MS) {
    return 1;
  }
  return size < SW_MAX_BATCH / 2 ? 2 * size : SW_MAX_BATCH;
}
