#ifndef SW_LANES_ALLOCATOR_H
#define SW_LANES_ALLOCATOR_H

#include <slicewise/allocator.h>
#include <stdlib.h>

/* The C library's allocator. A context, if there is one, counts the requests left to grant. */
static inline void *resize_within_budget(void *context, void *block, size_t bytes) {
  int *budget = context;
  if (bytes == 0) {
    free(block);
    return NULL;
  }
  if (budget && *budget == 0) {
    return NULL;
  }
  if (budget) {
    --*budget;
  }
  return realloc(block, bytes);
}

#endif
