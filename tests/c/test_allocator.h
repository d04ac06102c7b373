/* An allocator that counts its blocks and fails when told to. */
#ifndef SW_TEST_ALLOCATOR_H
#define SW_TEST_ALLOCATOR_H

#include <slicewise/allocator.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct test_allocator {
  bool refuses_all;
  uint32_t refused_request; /* counted from 1 */

  uint32_t requests;
  uint32_t refusals;
  int blocks;
  size_t latest_bytes;
} test_allocator;

static inline void *test_allocator_resize(void *context, void *block, size_t bytes) {
  test_allocator *self = context;
  if (bytes == 0) {
    self->blocks--;
    free(block);
    return NULL;
  }
  self->requests++;
  if (self->refuses_all || self->requests == self->refused_request) {
    self->refusals++;
    return NULL;
  }
  self->blocks += block == NULL;
  self->latest_bytes = bytes;
  return realloc(block, bytes);
}

static inline sw_allocator allocator_of(test_allocator *self) {
  return (sw_allocator){.resize = test_allocator_resize, .context = self};
}

#endif
