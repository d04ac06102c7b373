/* The rewriter's module. An instance rewrites one module, and is then dropped with its memory. The
 * contracts are in src/rewriter/rewriter.h, and addresses are offsets into that memory. */
#include "rewriter/rewriter.h"
#include "arena.h"
#include "export.h"

static sw_rewriter rewriter;
static uint8_t *input;

/* Where to put the module's bytes, or null without the memory for them. */
SW_EXPORT(reserve) uint8_t *reserve(uint32_t size) {
  sw_allocator arena = sw_wasm_arena();
  input = arena.resize(arena.context, NULL, (size_t)size + 1); /* 0 bytes would mean to free. */
  return input;
}

SW_EXPORT(start) void start(uint32_t size) {
  sw_rewriter_init(&rewriter, sw_wasm_arena(), input, size);
}

SW_EXPORT(step) bool step(void) {
  return sw_rewriter_step(&rewriter);
}

SW_EXPORT(position) uint32_t position(void) {
  return rewriter.in.at;
}

/* A refusal. */

SW_EXPORT(problem) const char *problem(void) {
  return rewriter.in.problem;
}

SW_EXPORT(problemStart) uint32_t problem_start(void) {
  return rewriter.in.problem_start;
}

SW_EXPORT(problemEnd) uint32_t problem_end(void) {
  return rewriter.in.problem_end;
}

/* The result. */

SW_EXPORT(output) const uint8_t *output(void) {
  return rewriter.out.bytes;
}

SW_EXPORT(outputSize) uint32_t output_size(void) {
  return rewriter.out.size;
}

SW_EXPORT(hints) const uint8_t *hints(void) {
  return rewriter.bodies.hints.bytes;
}

SW_EXPORT(hintsSize) uint32_t hints_size(void) {
  return rewriter.bodies.hints.size;
}

SW_EXPORT(hintsPosition) uint32_t hints_position(void) {
  return rewriter.hints_position;
}
