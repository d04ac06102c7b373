/* What job.c offers to the rest of the library. */
#ifndef SW_JOB_H
#define SW_JOB_H

#include <slicewise/job.h>

/* Why no job with these options can be spawned on `scheduler`, or SW_OK. */
sw_status sw_job_check(const sw_scheduler *scheduler, const sw_job_options *options);

/* Called whenever the thread goes onto a job's stack, with that job's scheduler; and when it comes
 * back, with what the first call returned. It does nothing unless auto_yield.c is linked, whose
 * definition then takes its place. */
sw_scheduler *sw_job_switched(sw_scheduler *scheduler);

#endif
