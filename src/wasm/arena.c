#include "arena.h"

#include "memory.h"
#include <stdint.h>

/* A block follows a word that holds its length. Lengths and offsets count words. */
typedef uint64_t word;

static word *base;
static size_t used;

static void *resize(void *context, void *block, size_t bytes) {
  (void)context;
  const word *old = block;
  size_t old_length = old ? (size_t)old[-1] : 0;
  size_t length = bytes / sizeof(word) + 1;
  size_t start = old && old + old_length == base + used ? used - old_length : used + 1;
  if (bytes == 0 || start + length > PTRDIFF_MAX / sizeof(word)) {
    return NULL;
  }

  sw_allocator memory = sw_wasm_allocator();
  word *all = memory.resize(memory.context, base, (start + length) * sizeof(word));
  if (!all) {
    return NULL;
  }
  base = all;
  used = start + length;
  word *grown = base + start;
  grown[-1] = length;
  for (size_t i = 0; grown != old && i < old_length; i++) {
    grown[i] = old[i];
  }
  return grown;
}

sw_allocator sw_wasm_arena(void) {
  return (sw_allocator){.resize = resize};
}
