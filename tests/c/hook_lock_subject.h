#ifndef SW_HOOK_LOCK_SUBJECT_H
#define SW_HOOK_LOCK_SUBJECT_H

/* Calls `first(data)` unless it is null, then counts the steps in a global variable. The result is
 * `steps` unless another call came in between. Each step adds a microsecond to the clock. */
int count_in_global(volatile double *clock, int steps, void (*first)(void *), void *data);

#endif
