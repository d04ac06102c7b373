/* A stack that code can pause on, from native.c, none.c or emscripten/stacks.c. */
#ifndef SW_STACK_H
#define SW_STACK_H

#include <slicewise/scheduler.h>
#include <stddef.h>

/* What a stack tells its owner. */
typedef enum sw_stack_event {
  SW_STACK_RUNS = 0,   /* its code goes on now */
  SW_STACK_PAUSED = 1, /* then its code paused or ended, or a sleep has ended */
  SW_STACK_SLEEPS = 2  /* or its code went to sleep, as in emscripten_sleep */
} sw_stack_event;

typedef struct sw_stack sw_stack;

struct sw_stack {
  /* Set by the owner. */
  sw_scheduler *scheduler;
  size_t size;
  void (*entry)(sw_stack *stack); /* its last step is sw_stack_end */
  void (*on_event)(sw_stack *stack, sw_stack_event event);

  /* Set by sw_stack_open. */
  char *limit; /* the stack grows down to this address */
  void *platform;
};

/* Whether this build can switch stacks for this scheduler's host. */
bool sw_stack_supported(const sw_scheduler *scheduler);

/* Allocates the stack. */
sw_status sw_stack_open(sw_stack *stack);

/* Frees a stack whose code is not running. */
void sw_stack_close(sw_stack *stack);

/* Starts or resumes the stack's code, and says how that turn ended; or SW_STACK_RUNS if the code
 * will run later. Unless this gives SW_STACK_PAUSED, `on_event` tells the rest. */
sw_stack_event sw_stack_resume(sw_stack *stack);

/* The next three are called on the stack itself. */

/* False where JavaScript is known to stand between the stack's calls. A pause throws there. */
bool sw_stack_can_pause(const sw_stack *stack);

/* Returns when the stack is resumed. */
void sw_stack_pause(sw_stack *stack);

/* Says that the stack's code is over. This need not return. */
void sw_stack_end(sw_stack *stack);

/* Ends the program with a message that names the remedy. */
void sw_stack_report_overflow(const sw_stack *stack);

#endif
