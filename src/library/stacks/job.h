/* What job.c offers to the rest of the library. */
#ifndef SW_JOB_H
#define SW_JOB_H

#include <slicewise/job.h>

#include "library/runner/runner.h"

/* Why no job with these options can be spawned on `scheduler`, or SW_OK. */
sw_status sw_job_check(const sw_scheduler *scheduler, const sw_job_options *options);

/* Allocates a stack of a size that has passed that check, and makes `record` a job that calls
 * `function` on that stack, from the next call of its `task`. */
sw_status sw_job_attach(sw_scheduler *scheduler, sw_record *record, sw_job_fn function,
                        size_t stack_size);

#endif
