/* Code that knows nothing of Slicewise. It is compiled once for each mode of slicewise_auto_yield.
 * Each step takes a microsecond of the virtual clock. */

__attribute__((noinline)) static void step(volatile double *clock) {
  *clock += 0.001;
}

void SUBJECT(volatile double *clock, int steps, int with_calls) {
  for (int i = 0; i < steps; i++) {
    if (with_calls) {
      step(clock);
    } else {
      *clock += 0.001;
    }
  }
}
