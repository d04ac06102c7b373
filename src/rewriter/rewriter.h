/* Adds a countdown (countdown.h) to a WebAssembly module, in one pass of short steps.
 *
 * The rewriter reads only what it needs in order to find the instructions, and refuses what it does
 * not know. It does not validate. An invalid module may come out valid, because its indices can
 * reach the additions, so the caller must have an engine validate the original. */
#ifndef SW_REWRITER_REWRITER_H
#define SW_REWRITER_REWRITER_H

#include "body.h"

enum {
  SW_LARGEST_MODULE = 268435456 /* 256 MiB */
};

typedef struct sw_rewriter {
  sw_reader in; /* `in.problem` says why the module was refused. */
  uint32_t size;
  sw_declarations declared;
  sw_bodies bodies;

  uint32_t sections_passed; /* In the order that the format prescribes. */
  bool is_in_section;
  sw_section section;
  uint32_t section_size_gap;
  uint32_t hints_size_gap;
  uint32_t hints_count_gap;

  /* The result is `out`, with `bodies.hints` inserted at `hints_position`. Engines want the hints
   * before the code, but they are known only after it. */
  sw_writer out;
  uint32_t hints_position;
} sw_rewriter;

/* `rewriter` must be all zero. The module's bytes must stay until the last step, and their `size`
 * is at most SW_LARGEST_MODULE. */
void sw_rewriter_init(sw_rewriter *rewriter, sw_allocator allocator, const uint8_t *bytes,
                      uint32_t size);

/* Reads some thousands of bytes, or more if a function or a section of declarations is longer.
 * Returns whether to call it again. If not, there is either a problem or the result. */
bool sw_rewriter_step(sw_rewriter *rewriter);

void sw_rewriter_free(sw_rewriter *rewriter);

#endif
