/* Hands a task or a job to JavaScript as a function that returns a promise. For Emscripten only.
 *
 *   sw_export_job(scheduler, "compress", "bn", compress, NULL);                 // C
 *   const packed = await program.compress(bytes, 9, { signal, priority });      // JavaScript
 *
 * Each call copies its arguments and queues the task. The options, which may be left out, follow
 * the arguments. `priority` is 'immediate', 'user-blocking', 'normal' (the default), 'low' or
 * 'idle', or the number of an sw_priority. 'user-visible' means 'normal', and 'background' 'idle'.
 *
 * The promise resolves when the task has finished, to the last result that the task set, or to
 * undefined. It rejects:
 *
 *   - at once with the signal's reason, when `signal` aborts; the task is then cancelled;
 *   - with an AbortError, when the scheduler is destroyed;
 *   - with an Error that has the message of sw_fail, or with whatever the task threw;
 *   - with an Error that names the cause, when an argument is wrong, the task cannot be queued, or
 *     the program ends first. */
#ifndef SLICEWISE_PROMISE_H
#define SLICEWISE_PROMISE_H

#include "job.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One argument. The letter of its parameter says which fields are set. */
typedef struct sw_argument {
  double number;              /* n: a number */
  const char *text;           /* s: a string, in UTF-8 with a zero after it */
  const unsigned char *bytes; /* b: an ArrayBuffer, a typed array or a DataView */
  size_t size;                /* s and b: in bytes, without the zero */
} sw_argument;

/* One call from JavaScript. The call and its arguments last until the task's cleanup returns. */
typedef struct sw_call {
  const sw_argument *args; /* one for each parameter */
  void *state;             /* null at first; a plain task can keep its place here */
  sw_handle handle;        /* for sw_wake and sw_set_priority */
} sw_call;

typedef void (*sw_exported_job_fn)(sw_scheduler *scheduler, sw_call *call);
typedef sw_progress (*sw_exported_task_fn)(sw_scheduler *scheduler, sw_call *call);

/* Defines `Module[name]`, which spawns `job`. `parameters` has one letter for each argument, as
 * sw_argument lists them. `options` may be null, and its `name` is not used. Where jobs cannot run,
 * this returns SW_ERROR_NO_STACKS. After any error, a name that was not defined before gets a
 * function that rejects with the cause. */
sw_status sw_export_job(sw_scheduler *scheduler, const char *name, const char *parameters,
                        sw_exported_job_fn job, const sw_job_options *options);

/* The same for a plain task, which needs neither JSPI nor Asyncify. `cleanup`, which may be null,
 * is given the call's `state` when the task has ended. */
sw_status sw_export_task(sw_scheduler *scheduler, const char *name, const char *parameters,
                         sw_exported_task_fn task, sw_cleanup_fn cleanup);

/* Set the call's result: a number, a string or a Uint8Array. The text and the bytes are copied at
 * once. A null `text` gives null. */
void sw_set_result_number(sw_call *call, double number);
void sw_set_result_text(sw_call *call, const char *text);
void sw_set_result_bytes(sw_call *call, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
