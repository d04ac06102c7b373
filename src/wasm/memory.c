#include "memory.h"

#include <stdint.h>

enum {
  PAGE_BYTES = 65536
};

/* The linker's mark for the end of the stack and the static data. */
extern unsigned char __heap_base[]; /* NOLINT(bugprone-reserved-identifier) */

static void *resize(void *context, void *block, size_t bytes) {
  (void)context;
  (void)block;
  size_t needed = ((uintptr_t)__heap_base + bytes) / PAGE_BYTES + 1;
  size_t present = __builtin_wasm_memory_size(0);
  if (needed > present && __builtin_wasm_memory_grow(0, needed - present) == SIZE_MAX) {
    return NULL;
  }
  return __heap_base;
}

sw_allocator sw_wasm_allocator(void) {
  return (sw_allocator){.resize = resize};
}
