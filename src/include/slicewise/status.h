#ifndef SLICEWISE_STATUS_H
#define SLICEWISE_STATUS_H

#ifdef __cplusplus
extern "C" {
#endif

/* How a call went. One that fails leaves every queued task as it was. */
typedef enum sw_status {
  SW_OK = 0,
  SW_ERROR_NULL_SCHEDULER = 1,
  SW_ERROR_NULL_TASK = 2,
  SW_ERROR_BAD_PRIORITY = 3, /* not one of sw_priority's five */
  SW_ERROR_BAD_DELAY = 4,    /* negative, infinite or NaN */
  SW_ERROR_BAD_SLICE = 5,    /* negative or NaN */
  SW_ERROR_BAD_CLOCK = 6,    /* it lacks a function that the host needs */
  SW_ERROR_NO_MEMORY = 7,
  SW_ERROR_TOO_MANY_TASKS = 8,     /* 12,000,000 are pending */
  SW_ERROR_DESTROYED = 9,          /* a task or a cleanup called after sw_destroy */
  SW_ERROR_ALREADY_RUNNING = 10,   /* a task or a cleanup called sw_blocking_run or sw_loop_run */
  SW_ERROR_WRONG_HOST = 11,        /* another host made this scheduler */
  SW_ERROR_NO_PAGE_SCHEDULER = 12, /* `Module.scheduler` is not a scheduler */
  SW_ERROR_PAGE_REFUSED = 13,      /* `Module.scheduler` threw: it is full, or disposed */
  SW_ERROR_EXITED = 14,            /* the Emscripten program has exited or aborted */
  SW_ERROR_NO_STACKS = 15,         /* this build cannot switch stacks, so sw_spawn cannot work */
  SW_ERROR_BAD_STACK_SIZE = 16,    /* below 4 KiB or above 1 GiB */
  SW_ERROR_BAD_BUDGET = 17,        /* negative or NaN */
  SW_ERROR_BAD_EXPORT = 18,        /* no name, or an unknown letter for a parameter */
  SW_ERROR_TOO_MANY_STACKS = 19    /* the system allows no more mappings; see <slicewise/job.h> */
} sw_status;

/* The cause in words, for any value. The text is static: do not free it. */
const char *sw_status_message(sw_status status);

#ifdef __cplusplus
}
#endif

#endif
