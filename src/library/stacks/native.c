/* Stacks by <ucontext.h>. From its lowest address, a stack's mapping holds:
 *
 *   1. A guard, which faults when touched, so that an overflow never reaches other memory.
 *   2. A reserve, in which sw_yield can still notice an overflow and print a message.
 *   3. The stack.
 *   4. The two saved contexts. */

/* NOLINTBEGIN(bugprone-reserved-identifier): for makecontext and MAP_ANON */
#define _DEFAULT_SOURCE
#ifdef __APPLE__
#define _XOPEN_SOURCE 600 /* only here: on FreeBSD it would hide MAP_ANON */
#define _DARWIN_C_SOURCE
#endif
/* NOLINTEND(bugprone-reserved-identifier) */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "stack.h"

#ifdef __APPLE__
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SW_ASAN
#endif
#endif
#if defined(SW_ASAN) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define START_SWITCH __sanitizer_start_switch_fiber
#define FINISH_SWITCH __sanitizer_finish_switch_fiber
#define UNPOISON __asan_unpoison_memory_region
#else
#define START_SWITCH(saved, bottom, size) ((void)(saved))
#define FINISH_SWITCH(saved, bottom, size) ((void)(saved))
#define UNPOISON(address, size)
#endif

/* Multiples of every page size in use. */
enum {
  GUARD = 64 * 1024,
  RESERVE = 64 * 1024
};

typedef struct contexts {
  ucontext_t own;
  ucontext_t caller;
  /* The caller's stack, for AddressSanitizer. */
  const void *caller_bottom;
  size_t caller_size;
} contexts;

static size_t mapped_bytes(const sw_stack *stack) {
  return GUARD + RESERVE + stack->size + sizeof(contexts);
}

bool sw_stack_supported(const sw_scheduler *scheduler) {
  (void)scheduler;
  return true;
}

/* makecontext passes only ints, so the pointer comes in two halves. */
static void start(unsigned high, unsigned low) {
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  sw_stack *stack = (sw_stack *)(uintptr_t)((uint64_t)high << 32 | low);
  FINISH_SWITCH(NULL, &((contexts *)stack->platform)->caller_bottom,
                &((contexts *)stack->platform)->caller_size);
  stack->entry(stack);
}

static void prepare(sw_stack *stack) {
  ucontext_t *own = &((contexts *)stack->platform)->own;
  getcontext(own);
  own->uc_stack.ss_sp = stack->limit - RESERVE;
  own->uc_stack.ss_size = RESERVE + stack->size;
  own->uc_link = NULL;
  uint64_t address = (uintptr_t)stack;
  makecontext(own, (void (*)(void))start, 2, (unsigned)(address >> 32), (unsigned)address);
}

sw_status sw_stack_open(sw_stack *stack) {
  size_t bytes = mapped_bytes(stack);
  char *mapping = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (mapping == MAP_FAILED) { /* NOLINT(performance-no-int-to-ptr) */
    return SW_ERROR_NO_MEMORY;
  }
  /* This needs no memory, but splits the mapping in two. */
  if (mprotect(mapping, GUARD, PROT_NONE) != 0) {
    munmap(mapping, bytes);
    return SW_ERROR_TOO_MANY_STACKS;
  }
  stack->limit = mapping + GUARD + RESERVE;
  stack->platform = stack->limit + stack->size;
  prepare(stack);
  return SW_OK;
}

void sw_stack_close(sw_stack *stack) {
  /* The last frames never returned, so AddressSanitizer's poison would stay on whatever is mapped
   * here next. */
  UNPOISON(stack->limit - RESERVE, RESERVE + stack->size);
  munmap(stack->limit - RESERVE - GUARD, mapped_bytes(stack));
}

static void switch_to(ucontext_t *next, ucontext_t *saved) {
  /* The signal mask is the thread's, but a context would bring back the mask that it once had. */
  sigprocmask(SIG_SETMASK, NULL, &next->uc_sigmask);
  swapcontext(saved, next);
}

sw_stack_event sw_stack_resume(sw_stack *stack) {
  contexts *both = stack->platform;
  void *saved = NULL;
  START_SWITCH(&saved, stack->limit - RESERVE, RESERVE + stack->size);
  switch_to(&both->own, &both->caller);
  FINISH_SWITCH(saved, NULL, NULL);
  return SW_STACK_PAUSED;
}

bool sw_stack_can_pause(const sw_stack *stack) {
  (void)stack;
  return true;
}

void sw_stack_pause(sw_stack *stack) {
  contexts *both = stack->platform;
  void *saved = NULL;
  START_SWITCH(&saved, both->caller_bottom, both->caller_size);
  switch_to(&both->caller, &both->own);
  FINISH_SWITCH(saved, &both->caller_bottom, &both->caller_size);
}

void sw_stack_end(sw_stack *stack) {
  contexts *both = stack->platform;
  /* Null makes AddressSanitizer free what it keeps for this stack. */
  START_SWITCH(NULL, both->caller_bottom, both->caller_size);
  switch_to(&both->caller, &both->own);
}

void sw_stack_report_overflow(const sw_stack *stack) {
  fprintf(stderr, "slicewise: a job overflowed its stack of %zu bytes; raise its stack_size\n",
          stack->size);
  abort();
}
