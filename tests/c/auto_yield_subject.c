/* Code that knows nothing of Slicewise. It is compiled once for each mode of slicewise_auto_yield.
 * Each step takes a microsecond of the virtual clock. */

__attribute__((noinline)) static void step(volatile double *clock) {
  *clock += 0.001;
}

#ifdef WITH_TIGHT_LOOP
/* Optimised, this loop is a single basic block. */
unsigned tight_loop(unsigned steps) {
  unsigned mixed = 1;
  for (unsigned i = 0; i < steps; i++) {
    mixed = (mixed ^ mixed >> 7) * 1664525 + i;
  }
  return mixed;
}
#endif

void SUBJECT(volatile double *clock, int steps, int with_calls) {
  for (int i = 0; i < steps; i++) {
    if (with_calls) {
      step(clock);
    } else {
      *clock += 0.001;
    }
  }
}
