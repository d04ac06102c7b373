#include "timeouts.h"

double sw_timeout(sw_priority priority) {
  switch (priority) {
  case SW_PRIORITY_IMMEDIATE:
    return -1;
  case SW_PRIORITY_USER_BLOCKING:
    return 250;
  case SW_PRIORITY_LOW:
    return 10000;
  case SW_PRIORITY_IDLE:
    return 1073741823;
  default:
    return 5000;
  }
}

double sw_task_timeout(const sw_task *task) {
  double timeout = sw_timeout((sw_priority)task->priority);
  /* Immediate's timeout is negative, and a pause must not bring a deadline forward. */
  return task->kind == SW_PAUSED_JOB && timeout > 0 ? 1.5 * timeout : timeout;
}
