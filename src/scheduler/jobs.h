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
 *   5. A chain of short jobs is long work too. Once fresh jobs have run for the length of a slice
 *      and none has paused, a paused job goes before the next fresh job of its priority.
 *   6. Async code does not overtake more urgent work that is next. Idle code goes on only after an
 *      idle job's turn, since the host may have made that job wait for a quiet moment.
 *   7. When the page goes away, each ready job that has had no turn gets one, in the order of their
 *      deadlines, for at most 50 ms in all. No other task runs or moves.
 *   8. For a second after a key or a press, the slices of jobs are short, because more input is
 *      likely and would wait for the slice's end.
 *
 * core.h has the functions for callers. These are for the work loop. */
#ifndef SW_JOBS_H
#define SW_JOBS_H

#include <slicewise/priority.h>

#include "queues.h"

/* What the rules remember of the last turns. */
typedef struct sw_job_turns {
  bool job_settled;      /* in this slice */
  bool paused_job_ran;   /* in this slice */
  bool fresh_goes_first; /* a paused job ran in the slice before */

  bool in_chain;    /* a fresh job has run since a job last paused, or a paused one ran */
  double chain_end; /* when that chain has had the length of a slice */

  unsigned last_priority; /* of the last job that ran in this slice, or 0 */
  double last_deadline;
} sw_job_turns;

/* Notes that a new slice begins. */
static inline void sw_jobs_begin_slice(sw_job_turns *turns) {
  turns->fresh_goes_first = turns->paused_job_ran;
  turns->paused_job_ran = false;
  turns->job_settled = false;
  turns->last_priority = 0;
}

/* Notes that a task has become ready. */
static inline void sw_jobs_note_ready(sw_job_turns *turns, const sw_task *task) {
  if (task->kind == SW_PAUSED_JOB) {
    turns->in_chain = false;
  }
}

/* Notes that a job's turn begins. `a_slice_later` is the time plus the length of a slice. */
void sw_jobs_note_turn(sw_job_turns *turns, const sw_task *job, double a_slice_later);

/* The first ready task or the first paused job, by rules 2 and 5; or SW_NO_SLOT. */
sw_slot sw_jobs_choose(const sw_job_turns *turns, sw_queues *queues, double now);

/* Takes the first paused job out of its heap. False, and nothing changes, if rule 3 forbids that.
 */
bool sw_jobs_take_paused(sw_job_turns *turns, sw_queues *queues);

/* Takes the first new job out of the ready queue, for rule 7; or returns SW_NO_SLOT. */
sw_slot sw_jobs_take_new(sw_queues *queues);

/* Whether rule 6 keeps async code of this priority from going on without a turn. */
bool sw_jobs_must_queue(const sw_job_turns *turns, sw_queues *queues, sw_priority priority,
                        double now);

#endif
