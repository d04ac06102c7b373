/* For platforms that cannot switch stacks, such as WASI. No stack is ever opened. */
#include "stack.h"

bool sw_stack_supported(const sw_scheduler *scheduler) {
  (void)scheduler;
  return false;
}

sw_status sw_stack_open(sw_stack *stack) {
  (void)stack;
  return SW_ERROR_NO_STACKS;
}

void sw_stack_close(sw_stack *stack) {
  (void)stack;
}

sw_stack_event sw_stack_resume(sw_stack *stack) {
  (void)stack;
  return SW_STACK_PAUSED;
}

bool sw_stack_can_pause(const sw_stack *stack) {
  (void)stack;
  return false;
}

void sw_stack_end(sw_stack *stack) {
  (void)stack;
}

void sw_stack_pause(sw_stack *stack) {
  (void)stack;
}

void sw_stack_report_overflow(const sw_stack *stack) {
  (void)stack;
}
