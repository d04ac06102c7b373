/* Hands a task or a job with a stack to JavaScript as a function that returns a promise. For
 * Emscripten only.
 *
 *   sw_export_job(scheduler, "compress", "bn", compress, NULL);                 // C
 *   const packed = await program.compress(bytes, 9, { signal, priority });      // JavaScript
 *
 * Each call copies its arguments and queues the task. These options may follow the arguments:
 *
 *   - `signal` cancels the task. Without `priority`, the task follows the signal's priority.
 *   - `priority` is 'immediate', 'user-blocking', 'normal' (the default), 'low' or 'idle', or the
 *     number of an sw_priority. 'user-visible' means 'normal', and 'background' 'idle'.
 *   - `name` is shown in a trace in place of the export's name.
 *   - `onProgress`, `onData` and `functions` serve sw_report_progress, sw_send_text and sw_await.
 *
 * The promise resolves when the task has finished, to the last result that the task set, or to
 * undefined. It rejects:
 *
 *   - at once with the signal's reason, when `signal` aborts; the task is then cancelled;
 *   - with an AbortError, when the scheduler is destroyed;
 *   - with an Error that has the message of sw_fail, or with whatever the task threw;
 *   - with whatever `onProgress` or `onData` threw; the task is then cancelled;
 *   - with an Error that names the cause, when an argument is wrong, the task cannot be queued,
 *     there is no memory for its stack, or the program ends first. */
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

/* Defines `Module[name]`, which runs `job` as a job with a stack. Each call gets its stack at its
 * first turn. `parameters` has one letter for each argument, as sw_argument lists them. `options`
 * may be null, and its `name` is not used. Where jobs cannot run, this returns SW_ERROR_NO_STACKS.
 * After any error, a name that was not defined before gets a function that rejects with the cause.
 */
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

/* Call `onData` at once, with a copy: a string, or a Uint8Array. A null `text` gives null. */
void sw_send_text(sw_call *call, const char *text);
void sw_send_bytes(sw_call *call, const void *bytes, size_t size);

/* Says how far the work has come. A negative `total` is unknown. `onProgress(done, total)` gets
 * the latest report at most every 16 ms, and before the promise resolves, but never after it
 * rejects. */
void sw_report_progress(sw_call *call, double done, double total);

typedef enum sw_await_outcome {
  SW_AWAIT_VALUE = 0,
  SW_AWAIT_REJECTED = 1, /* `value.text` is the message */
  SW_AWAIT_CANCELLED = 2 /* or the call has failed; either way the job should return */
} sw_await_outcome;

/* What sw_await gives. Its text and bytes last until the call's next sw_await, or its end. */
typedef struct sw_answer {
  sw_await_outcome outcome;
  char kind; /* the value's letter, or 0 for undefined and null; a boolean is the number 0 or 1 */
  sw_argument value;
} sw_answer;

/* Calls `functions[name](...args, { signal })` of the call's options, and pauses the call's job
 * until the promise from that function settles. `args` has one argument for each letter of
 * `parameters`; a text ends at its zero.
 *
 *   sw_answer page = sw_await(call, "fetchText", "s", &(sw_argument){.text = url});
 *
 * A cancel ends the wait at once, and aborts that `signal`. A missing function, a value of another
 * kind, and a call from outside the call's own job each give a rejection that names the cause. */
sw_answer sw_await(sw_call *call, const char *name, const char *parameters,
                   const sw_argument *args);

#ifdef __cplusplus
}
#endif

#endif
