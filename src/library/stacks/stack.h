/* A stack that code can pause on, from native.c, none.c or emscripten/stacks.c. */
#ifndef SW_STACK_H
#define SW_STACK_H

#include "library/runner/turns.h"

/* What a stack tells its owner after sw_stack_resume has returned false. */
typedef enum sw_stack_event {
  SW_STACK_RUNS = 0,   /* its code goes on now */
  SW_STACK_PAUSED = 1, /* then its code called sw_stack_pause, or a sleep has ended */
  SW_STACK_SLEEPS = 2  /* or its code went to sleep, as in emscripten_sleep */
} sw_stack_event;

typedef struct sw_stack sw_stack;

struct sw_stack {
  /* Set by the owner. */
  sw_scheduler *scheduler;
  size_t size;
  void (*entry)(sw_stack *stack); /* never returns: it ends with a pause that is not resumed */
  void (*on_event)(sw_stack *stack, sw_stack_event event);

  /* Set by sw_stack_open. */
  char *limit; /* the stack grows down to this address */
  void *platform;
};

/* Whether this build can switch stacks for this scheduler's host. */
bool sw_stack_supported(const sw_scheduler *scheduler);

/* Allocates the stack. False when there is no memory. */
bool sw_stack_open(sw_stack *stack);

/* Frees a stack whose code is not running. */
void sw_stack_close(sw_stack *stack);

/* Starts or resumes the stack's code. True once that code has paused. False if it will run later or
 * has gone to sleep; events then tell the rest. */
bool sw_stack_resume(sw_stack *stack);

/* Called on the stack itself. Returns when the stack is resumed. */
void sw_stack_pause(sw_stack *stack);

/* Ends the program with a message that names the remedy. */
void sw_stack_report_overflow(const sw_stack *stack);

#endif
