/* What job.c offers to the rest of the library. */
#ifndef SW_JOB_H
#define SW_JOB_H

#include <slicewise/job.h>

#include "hook_lock.h"

/* Why no job with these options can be spawned on `scheduler`, or SW_OK. */
sw_status sw_job_check(const sw_scheduler *scheduler, const sw_job_options *options);

/* Gives `record` a job that will call `function`, on a stack of a size that has passed that check.
 * `crowd` may be null. */
sw_status sw_job_attach(sw_scheduler *scheduler, sw_record *record, sw_job_fn function,
                        size_t stack_size, sw_crowd *crowd);

/* Allocates the job's stack. */
sw_status sw_job_open_stack(sw_job *job);

/* The turn of a job that has its stack. */
sw_progress sw_job_take_turn(sw_scheduler *scheduler, void *data);

/* Puts the running job, which has no stack yet, in line for hooked code if several of its crowd
 * stand there. Otherwise each call of a burst would take a stack, only to be kept out. If this is
 * true, the turn must end with SW_WAIT. */
bool sw_job_join_crowd(sw_job *job);

/* What the hook calls in place of sw_yield, to follow the rules of hook_lock.h. */
void sw_job_yield_in_hook(sw_scheduler *scheduler, sw_hook_lock *lock);

#endif
