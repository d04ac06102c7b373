/* Keeps jobs out of hooked code while the hook has paused another job there, since that job may
 * have left a library's globals half updated.
 *
 *   1. A job takes the lock when the hook pauses it, and holds it until it ends, waits or sleeps.
 *   2. Meanwhile, another job stands in line at its first step in hooked code. So does a job that
 *      has run hooked code before, at its next turn, because it may go on inside that code.
 *   3. The holder runs with the priority of the most urgent job in line, if that is higher.
 *   4. The lock then passes to that job, which keeps it past one turn only by rule 1. */
#ifndef SW_HOOK_LOCK_H
#define SW_HOOK_LOCK_H

#include "library/runner/runner.h"

typedef struct sw_claim sw_claim;

typedef struct sw_line {
  sw_claim *first, *last;
} sw_line;

/* All the schedulers of a thread share one. */
typedef struct sw_hook_lock {
  sw_claim *holder;
  sw_line lines[SW_PRIORITY_IDLE + 1]; /* by priority */
} sw_hook_lock;

/* The calls of one export that stand in line. */
typedef struct sw_crowd {
  sw_hook_lock *lock;
  size_t size;
} sw_crowd;

/* One job's part in this. */
struct sw_claim {
  sw_scheduler *scheduler;
  sw_index index;
  sw_crowd *crowd;     /* may be null */
  sw_hook_lock *lock;  /* null until the job has run hooked code */
  bool paused_by_hook; /* since its last wait or sleep */
  sw_line *line;       /* null unless it stands in one */
  sw_claim *previous, *next;
};

/* Whether the job must stand in line before it goes on. */
bool sw_claim_is_kept_out(const sw_claim *claim);

/* Puts the running job in line, and returns how its turn ends. Neither a wake nor a cancel queues
 * the job again: only the lock does. */
sw_progress sw_claim_stand_in_line(sw_claim *claim);

/* Makes a job that is not kept out the holder. */
void sw_claim_take_lock(sw_claim *claim);

/* Takes the job out of its line, or passes the lock on if the job holds it. */
void sw_claim_give_up(sw_claim *claim);

/* Moves a job that stands in line to the line of its new priority. */
void sw_claim_follow_priority(sw_claim *claim);

#endif
