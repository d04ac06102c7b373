/* Jobs with stacks. A job is long work that runs in slices, and a job with a stack of its own can
 * pause at any depth of its calls. In this header, every job has a stack.
 *
 * They work natively where there is <ucontext.h>, and under Emscripten when the program is linked
 * with -sJSPI or -sASYNCIFY. Elsewhere sw_spawn returns SW_ERROR_NO_STACKS. Natively each stack
 * takes two memory mappings, so Linux by default allows about 32,000 at once; after that sw_spawn
 * returns SW_ERROR_TOO_MANY_STACKS.
 *
 * Paused jobs share the thread as tasks that return SW_PAUSE do. Other code runs while a job is
 * paused, so a job must not pause while shared data is half updated, or while it holds a lock.
 * Each job has an `errno` and C++ exceptions of its own, but shares other thread-local variables.
 *
 * A large frame can step over the guard below a stack, unless its code is built with the flags that
 * the CMake target and the .pc file bring.
 *
 * sw_destroy cancels paused jobs, and resumes them so that they can return. Emscripten's hosts do
 * that from the event loop, in slices, and free the scheduler after the last cleanup. The other
 * hosts do it before sw_destroy returns; or, when a task called sw_destroy, before their run
 * returns. */
#ifndef SLICEWISE_JOB_H
#define SLICEWISE_JOB_H

#include <stddef.h>

#include "scheduler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A job with a stack. It is called once, and is done when it returns. */
typedef void (*sw_job_fn)(sw_scheduler *scheduler, void *data);

/* A field left at zero has its default. */
typedef struct sw_job_options {
  /* In bytes, from 4 KiB to 1 GiB; 128 KiB. The stack is allocated when the job is spawned. An
   * overflow ends the program. */
  size_t stack_size;
  double delay_ms;  /* as for sw_schedule_after */
  const char *name; /* shown in a trace of Slicewise's page queue; not kept after the call */
} sw_job_options;

/* Queues `job`, as sw_schedule queues a task. A job that is cancelled before its start never runs.
 * Otherwise `cleanup(data)` runs after the job has returned. */
sw_status sw_spawn(sw_scheduler *scheduler, sw_priority priority, sw_job_fn job, void *data,
                   sw_cleanup_fn cleanup, sw_handle *handle);

/* The same, with options, which may be null. */
sw_status sw_spawn_with(sw_scheduler *scheduler, const sw_job_options *options,
                        sw_priority priority, sw_job_fn job, void *data, sw_cleanup_fn cleanup,
                        sw_handle *handle);

/* Returns at once while the slice has time, and otherwise pauses the running job until its next
 * turn. It reads the clock, so call it after some microseconds of work rather than after each tiny
 * step.
 *
 * True once the job is cancelled. The job should then free what it holds and return; until it does,
 * it goes on in slices. False, with no pause, outside a job: in a plain task, in a cleanup, or when
 * `scheduler` is null. */
bool sw_yield(sw_scheduler *scheduler);

/* Pauses the running job until sw_wake or a cancel, and returns what sw_yield does. If the job was
 * woken since its last wait, this is sw_yield, so no wake is lost.
 *
 * A cancelled job does not wait, but only pauses. If it waits again, as in a loop until its child
 * has ended, it has the idle priority until it is woken, so that the child gets its turns. */
bool sw_wait(sw_scheduler *scheduler);

/* The bytes that are left of the running job's stack, for code that reports too deep a recursion by
 * itself. SIZE_MAX outside a job. */
size_t sw_stack_left(const sw_scheduler *scheduler);

/* Hooked code, which CMake's slicewise_auto_yield compiles, can pause while its globals are half
 * updated. So once the hook has paused a job, that job holds all the hooked code of its thread
 * until it returns, throws, waits or sleeps. Meanwhile:
 *
 *   - Another job, of any scheduler, is kept out before its first step in hooked code. A job that
 *     has run hooked code is kept out of its next turn, since it may go on inside that code.
 *     Neither sw_wake nor a cancel lets such a job in sooner. The most urgent job goes on first.
 *   - The holder has the priority of the most urgent job that is kept out, if that is higher.
 *   - While eight calls of one sw_export_job are kept out, its further calls wait without a stack.
 *   - sw_blocking_run and sw_destroy return without a job that another scheduler's job keeps out.
 *     The destroyed scheduler's jobs and cleanups then run when the holder lets them.
 *
 * So a job that needs another job's hooked work must call sw_wait, and not poll with sw_yield. A
 * scheduler must stay on its thread while one of its jobs has run hooked code and not ended.
 *
 * With true, this function lifts that rule for the whole program, whose hooked code must then be
 * safe to use as if from several threads. Call it before the first job runs. The rule never holds
 * where slicewise_auto_yield has hooked the executable and none of its libraries. Only a program
 * with hooked code has this function. */
void sw_interleave_hooked_jobs(bool interleave);

#ifdef __cplusplus
}
#endif

#endif
