/* Gives the rewriter any bytes, with memory that may run out. The sanitizers watch its reads and
 * writes, and whatever it accepts must come out as a module that it accepts again. */
#include "rewriter/rewriter.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void *resize(void *context, void *block, size_t bytes) {
  unsigned *allocations_left = context;
  if (bytes == 0) {
    free(block);
    return NULL;
  }
  if (*allocations_left == 0) {
    return NULL;
  }
  --*allocations_left;
  return realloc(block, bytes);
}

static unsigned plenty = UINT32_MAX;
static const sw_allocator unlimited = {resize, &plenty};

/* Returns whether the module was accepted, and then writes the result. */
static bool rewrite(const sw_writer *module, sw_allocator allocator, sw_writer *result) {
  /* With no room to spare, so that a read past the end is seen. */
  uint8_t *bytes = malloc(module->size);
  assert(bytes && module->bytes);
  memcpy(bytes, module->bytes, module->size);

  sw_rewriter rewriter = {0};
  sw_rewriter_init(&rewriter, allocator, bytes, module->size);
  while (sw_rewriter_step(&rewriter)) {
  }
  bool accepted = !rewriter.in.problem;
  if (accepted) {
    uint32_t split = rewriter.hints_position;
    sw_put_bytes(result, rewriter.out.bytes, split);
    sw_put_bytes(result, rewriter.bodies.hints.bytes, rewriter.bodies.hints.size);
    sw_put_bytes(result, rewriter.out.bytes + split, rewriter.out.size - split);
  } else {
    assert(rewriter.in.problem_start <= rewriter.in.problem_end);
    assert(rewriter.in.problem_end <= module->size);
  }
  sw_rewriter_free(&rewriter);
  free(bytes);
  return accepted;
}

static void put_section(sw_writer *module, uint8_t id, const uint8_t *bytes, uint32_t size) {
  SW_PUT(module, id);
  sw_put_number(module, size);
  sw_put_bytes(module, bytes, size);
}

/* Few random inputs would get past a header and a section's size, so the first byte chooses what
 * the rest is. A whole module starts with 0, so real modules serve as seeds. */
static void put_module(sw_writer *module, const uint8_t *data, uint32_t size) {
  uint8_t choice = data[0] % 24;
  if (choice == 0) {
    sw_put_bytes(module, data, size);
    return;
  }
  SW_PUT(module, 0, 'a', 's', 'm', 1, 0, 0, 0);
  if (choice == 1) { /* sections */
    sw_put_bytes(module, data + 1, size - 1);
  } else if (choice < 2 + SW_CODE_SECTION) { /* the contents of a section before the code */
    sw_section section = choice - 2;
    if (section > SW_FUNCTION_SECTION) { /* It can name a function. */
      SW_PUT(module, 1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0);
    }
    put_section(module, (uint8_t)section, data + 1, size - 1);
    if (section > SW_FUNCTION_SECTION) {
      SW_PUT(module, SW_CODE_SECTION, 4, 1, 2, 0, 0x0B);
    }
  } else { /* the code of the one function, after one import */
    SW_PUT(module, 1, 4, 1, 0x60, 0, 0, 2, 5, 1, 0, 0, 0, 0, 3, 2, 1, 0, SW_CODE_SECTION);
    uint32_t section_size = sw_put_gap(module);
    SW_PUT(module, 1);
    sw_put_number(module, size);
    SW_PUT(module, 0);
    sw_put_bytes(module, data + 1, size - 1);
    sw_fill_gap_with_size(module, section_size);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) {
    return 0;
  }
  plenty = UINT32_MAX;
  sw_writer module = {.allocator = unlimited};
  sw_writer result = {.allocator = unlimited};
  sw_writer again = {.allocator = unlimited};
  put_module(&module, data, (uint32_t)size);
  if (rewrite(&module, unlimited, &result)) {
    assert(rewrite(&result, unlimited, &again));
  }

  /* Short of memory, it refuses or gives the same. */
  unsigned few = data[size - 1] % 32;
  again.size = 0;
  if (rewrite(&module, (sw_allocator){resize, &few}, &again)) {
    assert(result.bytes && again.bytes && again.size == result.size);
    assert(memcmp(again.bytes, result.bytes, result.size) == 0);
  }
  sw_writer_free(&module);
  sw_writer_free(&result);
  sw_writer_free(&again);
  return 0;
}
