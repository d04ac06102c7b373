#ifndef SLICEWISE_ALLOCATOR_H
#define SLICEWISE_ALLOCATOR_H

#include <stddef.h>

/* Where memory comes from. `resize` works like realloc: a null block allocates, and 0 bytes frees.
 * When it cannot give the memory it returns null and leaves the block as it was. Blocks are aligned
 * for any type. */
typedef struct sw_allocator {
  void *(*resize)(void *context, void *block, size_t bytes);
  void *context;
} sw_allocator;

#endif
