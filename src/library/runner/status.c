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
    return "the clock needs both now and sleep, or for sw_loop_create now alone";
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
  case SW_ERROR_EXITED:
    return "the program has exited or aborted";
  case SW_ERROR_NO_STACKS:
    return "stacks cannot be switched here: link with Emscripten's -sASYNCIFY, or with -sJSPI and "
           "use a host of <slicewise/emscripten.h>, or use sw_schedule and return SW_PAUSE";
  case SW_ERROR_BAD_STACK_SIZE:
    return "stack_size is below 4 KiB or above 1 GiB";
  case SW_ERROR_BAD_BUDGET:
    return "budget_ms is negative or NaN";
  case SW_ERROR_BAD_EXPORT:
    return "an export needs a name, and one of the letters b, n and s for each parameter";
  case SW_ERROR_TOO_MANY_STACKS:
    return "the system's limit on memory mappings is reached, of which each stack takes two: on "
           "Linux, raise vm.max_map_count";
  }
  return "unknown status";
}
