/* Stacks by JSPI or Asyncify. The engine keeps a paused job's calls and locals, or Asyncify saves
 * them in memory. What C keeps in linear memory, such as arrays, needs a stack for each job either
 * way. stacks.js does the switching. From its lowest address, a stack's block holds:
 *
 *   1. A guard, whose bytes show whether the stack overflowed.
 *   2. The stack.
 *   3. Under Asyncify, as much again for the saved locals. */
#include <emscripten/stack.h>

#include "imports.h"
#include "library/stacks/stack.h"

enum {
  GUARD = 4096,
  ALIGNMENT = 16
};

/* The values of Emscripten's setting ASYNCIFY, which only the linker knows. */
typedef enum switching {
  BY_NOTHING = 0,
  BY_ASYNCIFY = 1,
  BY_JSPI = 2
} switching;

switching sw_js_stack_switching(void);
void sw_js_stack_open(sw_stack *stack, char *limit, size_t size, size_t guard,
                      void (*entry)(sw_stack *), void (*on_event)(sw_stack *, sw_stack_event),
                      void (*set_limits)(void *base, void *end), sw_scheduler *scheduler,
                      sw_js_callback recover, sw_record *(*current_task)(const sw_scheduler *));
void sw_js_stack_close(sw_stack *stack);
sw_stack_event sw_js_stack_resume(sw_stack *stack, uintptr_t outer_base, uintptr_t outer_limit);
bool sw_js_stack_can_pause(const sw_stack *stack);
void sw_js_stack_end(sw_stack *stack);
void sw_js_stack_overflowed(const sw_stack *stack);

/* Every version of Emscripten lets an import with this prefix pause, with no further flag. */
void __asyncjs__sw_stack_pause(sw_stack *stack); /* NOLINT(bugprone-reserved-identifier) */

bool sw_stack_supported(const sw_scheduler *scheduler) {
  /* JSPI resumes a stack in a microtask, which a host without an event loop never reaches. */
  switching way = sw_js_stack_switching();
  return way == BY_ASYNCIFY || (way == BY_JSPI && sw_runner_has_event_loop(scheduler));
}

sw_status sw_stack_open(sw_stack *stack) {
  size_t for_locals = sw_js_stack_switching() == BY_ASYNCIFY ? stack->size : 0;
  char *block = sw_runner_allocate(stack->scheduler, ALIGNMENT + GUARD + stack->size + for_locals);
  if (block == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  stack->platform = block;
  stack->limit = block + (ALIGNMENT - (uintptr_t)block % ALIGNMENT) + GUARD;
  sw_js_stack_open(stack, stack->limit, stack->size, GUARD, stack->entry, stack->on_event,
                   emscripten_stack_set_limits, stack->scheduler, sw_runner_recover,
                   sw_runner_current);
  return SW_OK;
}

void sw_stack_close(sw_stack *stack) {
  sw_js_stack_close(stack);
  sw_runner_free(stack->scheduler, stack->platform);
}

sw_stack_event sw_stack_resume(sw_stack *stack) {
  return sw_js_stack_resume(stack, emscripten_stack_get_base(), emscripten_stack_get_end());
}

bool sw_stack_can_pause(const sw_stack *stack) {
  return sw_js_stack_can_pause(stack);
}

void sw_stack_pause(sw_stack *stack) {
  __asyncjs__sw_stack_pause(stack);
}

void sw_stack_end(sw_stack *stack) {
  sw_js_stack_end(stack);
}

void sw_stack_report_overflow(const sw_stack *stack) {
  sw_js_stack_overflowed(stack);
}

void sw_runner_let_malloc_fail(bool may_fail) {
  sw_js_let_malloc_fail(may_fail);
}
