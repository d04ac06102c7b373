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

#include "queues.h"

/* What the rules remember of the last turns. */
typedef struct sw_job_turns {
  bool job_settled;      /* in this slice */
  bool paused_job_ran;   /* in this slice */
  bool fresh_goes_first; /* a paused job ran in the slice before */
} sw_job_turns;

/* Notes that a new slice begins. */
static inline void sw_jobs_begin_slice(sw_job_turns *turns) {
  turns->fresh_goes_first = turns->paused_job_ran;
  turns->paused_job_ran = false;
  turns->job_settled = false;
}

/* The first ready task or the first paused job, by rule 2. SW_NO_SLOT when there is neither. */
sw_slot sw_jobs_choose(const sw_job_turns *turns, sw_queues *queues);

/* Takes the first paused job out of its heap. False, and nothing changes, if rule 3 forbids that.
 */
bool sw_jobs_take_paused(sw_job_turns *turns, sw_queues *queues);

#endif
