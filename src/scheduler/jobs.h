/* The rules for jobs. A plain task keeps its deadline, and once overdue it runs without a break.
 * That is right for a render, and wrong for a user's long work. So:
 *
 *   1. A job never starts in a slice that is used up, overdue or not.
 *   2. Fresh work goes before paused work of its priority. A paused job's timeout is half as long
 *      again, so it still ages and cannot starve. However many paused jobs have aged, they take at
 *      most every second slice from fresh work that is as urgent.
 *   3. Code that awaits a job runs after the slice. So once a job has settled, no paused job starts
 *      in that slice.
 *   4. Async code goes on one at a time, with a look at the clock in between. Otherwise a thousand
 *      callers would all find time left before any of them had worked.
 *
 * core.h has the functions for callers. These are for the work loop. */
#ifndef SW_JOBS_H
#define SW_JOBS_H

#include "core.h"

/* The time from a task's start to its deadline, by its priority and its kind. */
double sw_task_timeout(const sw_task *task);

/* Notes that a new slice begins. */
static inline void sw_jobs_begin_slice(sw_core *core) {
  core->fresh_goes_first = core->paused_job_ran;
  core->paused_job_ran = false;
  core->job_settled = false;
}

/* The first ready task or the first paused job, by rule 2. SW_NO_SLOT when there is neither. */
sw_slot sw_jobs_choose(sw_core *core);

/* Takes the first paused job out of its heap. False, and nothing changes, if rule 3 forbids that.
 */
bool sw_jobs_take_paused(sw_core *core);

#endif
