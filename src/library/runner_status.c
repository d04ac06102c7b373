#include <slicewise/status.h>

const char *sw_status_message(sw_status status) {
  switch (status) {
  case SW_OK:
    return "no error";
  case SW_ERROR_NULL_SCHEDULER:
    return "the scheduler is null";
  case SW_ERROR_NULL_TASK:
    return "the task's function is null";
  case SW_ERROR_BAD_PRIORITY:
    return "the priority is not one of SW_PRIORITY_IMMEDIATE to SW_PRIORITY_IDLE";
  case SW_ERROR_BAD_DELAY:
    return "delay_ms is negative, infinite or NaN";
  case SW_ERROR_BAD_SLICE:
    return "slice_ms is negative or NaN";
  case SW_ERROR_BAD_CLOCK:
    return "the clock needs both now and sleep";
  case SW_ERROR_NO_MEMORY:
    return "out of memory";
  case SW_ERROR_TOO_MANY_TASKS:
    return "the limit of 12000000 pending tasks is reached";
  case SW_ERROR_DESTROYED:
    return "the scheduler is being destroyed";
  case SW_ERROR_ALREADY_RUNNING:
    return "the scheduler is already running";
  case SW_ERROR_WRONG_HOST:
    return "another host made this scheduler";
  case SW_ERROR_NO_PAGE_SCHEDULER:
    return "Module.scheduler is not set to the exports of slicewise or scheduler";
  case SW_ERROR_PAGE_REFUSED:
    return "Module.scheduler refused the task: it is full, or disposed";
  }
  return "unknown status";
}
