#ifndef SW_DEFAULT_ALLOCATOR_H
#define SW_DEFAULT_ALLOCATOR_H

#include <slicewise/allocator.h>
#include <stdlib.h>

static inline void *sw_libc_resize(void *context, void *block, size_t bytes) {
  (void)context;
  if (bytes == 0) {
    free(block);
    return NULL;
  }
  return realloc(block, bytes);
}

/* The allocator from a host's options, or libc's if none was given. */
static inline sw_allocator sw_allocator_or_default(sw_allocator given) {
  return given.resize != NULL ? given : (sw_allocator){.resize = sw_libc_resize};
}

#endif
