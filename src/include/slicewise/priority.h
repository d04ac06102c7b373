#ifndef SLICEWISE_PRIORITY_H
#define SLICEWISE_PRIORITY_H

/* A priority is a timeout. A task's deadline is its start plus that timeout, and the earliest
 * deadline runs first, so a task that has waited long enough overtakes more urgent newcomers. */
typedef enum sw_priority {
  SW_PRIORITY_IMMEDIATE = 1,     /* -1 ms: overdue from the start */
  SW_PRIORITY_USER_BLOCKING = 2, /* 250 ms */
  SW_PRIORITY_NORMAL = 3,        /* 5 s */
  SW_PRIORITY_LOW = 4,           /* 10 s */
  SW_PRIORITY_IDLE = 5           /* 2^30 - 1 ms, about 12 days */
} sw_priority;

#endif
