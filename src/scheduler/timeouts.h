/* A timeout is the time from a task's start to its deadline, in milliseconds. */
#ifndef SW_TIMEOUTS_H
#define SW_TIMEOUTS_H

#include <slicewise/priority.h>

#include "task.h"

/* The timeout of a plain task or a fresh job. */
double sw_timeout(sw_priority priority);

/* The timeout of any task. A paused job's is longer, by rule 2 of jobs.h. */
double sw_task_timeout(const sw_task *task);

#endif
