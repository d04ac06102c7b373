/* A library with global state, which knows nothing of Slicewise. */
#include "hook_lock_subject.h"

#include <stddef.h>

static volatile int total;

__attribute__((noinline)) static void add_one(volatile double *clock) {
  total++;
  *clock += 0.001;
}

int count_in_global(volatile double *clock, int steps, void (*first)(void *), void *data) {
  if (first != NULL) {
    first(data);
  }
  total = 0;
  for (int i = 0; i < steps; i++) {
    add_one(clock);
  }
  return total;
}
