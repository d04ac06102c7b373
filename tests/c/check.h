#ifndef SW_CHECK_H
#define SW_CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(int holds, const char *condition, const char *file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
  }
}

#define CHECK(condition) check((condition) ? 1 : 0, #condition, __FILE__, __LINE__)

/* CTest shows these lines when a later case fails. */
#define RUN(test) (test(), puts("ok " #test), fflush(stdout))

/* A seeded generator, the same on every platform: xorshift32. The seed must not be 0. */
static inline uint32_t next_random(uint32_t *seed) {
  *seed ^= *seed << 13;
  *seed ^= *seed >> 17;
  *seed ^= *seed << 5;
  return *seed;
}

#endif
