/* Running tasks. A backend does that like this:
 *
 *   1. sw_runner_enter.
 *   2. sw_runner_run for each task whose turn has come.
 *   3. sw_runner_leave, also when a task threw. */
#ifndef SW_TURNS_H
#define SW_TURNS_H

#include "runner.h"

/* Why a host that is called by its user cannot run tasks now, or SW_OK. */
sw_status sw_runner_check_idle(const sw_scheduler *scheduler);

/* From here to sw_runner_leave the scheduler is not freed. */
void sw_runner_enter(sw_scheduler *scheduler);

/* Gives a task a turn, and returns how the backend must end it. After SW_DONE the task has been
 * removed, and its cleanup has run. */
sw_progress sw_runner_run(sw_scheduler *scheduler, sw_index index);

/* Frees the scheduler if it was destroyed meanwhile. */
void sw_runner_leave(sw_scheduler *scheduler);

/* Takes the place of sw_runner_leave after a task or a cleanup threw. The running task has failed.
 * If a cleanup throws in here, call it again. */
void sw_runner_recover(sw_scheduler *scheduler);

/* The running task, or null. A cleanup that runs inside a task is no part of that task. */
sw_record *sw_runner_current(const sw_scheduler *scheduler);

/* Gives the running task the idle priority until sw_wake is called for it. */
void sw_runner_make_idle_until_woken(sw_scheduler *scheduler);

/* Gives a task at least this priority, until a call with 0. A task that has ended is ignored. */
void sw_runner_lend_priority(sw_scheduler *scheduler, sw_index index, sw_priority priority);

/* A job is detached while its turn goes on without the backend, under JSPI in a microtask or in a
 * sleep, and while it is kept out of hooked code. For the backend it waits meanwhile, but only the
 * next two functions end that wait. The running job returns what this returns. */
sw_progress sw_runner_detach(sw_scheduler *scheduler);

/* Queues a detached job again, as fresh work. */
void sw_runner_requeue(sw_scheduler *scheduler, sw_index index);

/* Makes a detached job the running task, and enters the scheduler. */
void sw_runner_begin_detached_turn(sw_scheduler *scheduler, sw_index index);

/* Ends the turn that sw_runner_begin_detached_turn began, and leaves the scheduler. */
void sw_runner_end_detached_turn(sw_scheduler *scheduler, sw_progress progress);

#endif
