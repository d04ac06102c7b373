/* What the JavaScript of this folder gives to C. */
#ifndef SW_EMSCRIPTEN_IMPORTS_H
#define SW_EMSCRIPTEN_IMPORTS_H

#include "library/runner/turns.h"

/* waits.js and calls.js */

/* Something that JavaScript keeps for C: a slice, a timer, a frame or a task in the page's queue.
 * The runtime stays alive while there is one. */
typedef uint32_t sw_js_wait;

enum {
  SW_NO_WAIT = 0
};

/* A wait that only keeps the runtime alive. */
sw_js_wait sw_js_keep_alive(void);

/* SW_NO_WAIT is ignored. */
void sw_js_cancel(sw_js_wait wait);

/* Whether the program has exited, aborted or trapped. */
bool sw_js_has_exited(void);

/* Throws an Error from the event loop. */
void sw_js_report(const char *message);

/* Wherever a function takes `recover`, JavaScript calls that after C code threw, and again whenever
 * it throws itself. */
typedef void (*sw_js_callback)(sw_scheduler *scheduler);

/* overrides.js */

/* While this is true, `malloc` gives null when memory runs out. By default it aborts then. */
void sw_js_let_malloc_fail(bool may_fail);

/* Whether `fsync` has nothing to wait for, in a program where Emscripten's own would sleep. */
bool sw_js_syncs_at_once(int file);

/* event-loop.js: each wait ends when `run` is called. */

sw_js_wait sw_js_request_slice(sw_scheduler *scheduler, sw_js_callback run, sw_js_callback recover);
sw_js_wait sw_js_set_timer(sw_scheduler *scheduler, sw_js_callback run, sw_js_callback recover,
                           double delay);

/* Whether this is a visible page. */
bool sw_js_frames_come(void);

/* `run` gets the time since its frame began. Until then, the page may be hidden or shown. */
sw_js_wait sw_js_request_frame(sw_scheduler *scheduler, void (*run)(sw_scheduler *, double age),
                               sw_js_callback on_visibility_change, sw_js_callback recover);

/* Calls `note` at each of the user's input events, until the wait is cancelled. */
sw_js_wait sw_js_listen_for_input(sw_scheduler *scheduler,
                                  void (*note)(sw_scheduler *, int is_scroll));

/* page.js */

bool sw_js_page_has_scheduler(void);
bool sw_js_page_has_jobs(void); /* as Slicewise's queue has, and React's has not */
bool sw_js_page_should_yield(void);

/* Gives a task a turn. A job of the page's ends its turn as this says. For a task of the page's,
 * SW_PAUSE and SW_WAIT only end the slice. */
typedef sw_progress (*sw_js_turn)(sw_scheduler *scheduler, sw_index index);

/* Makes the wait that stands for one C task until it is cancelled. It queues nothing. */
sw_js_wait sw_js_page_open(sw_scheduler *scheduler, sw_js_turn turn, sw_js_callback recover,
                           sw_index index, const char *name);

/* These return false, and change nothing, if the page's scheduler refused. */

/* Queues a task of the page's, in place of the one that the wait has. It starts after `delay`, or
 * when that one would have started. */
bool sw_js_page_queue_task(sw_js_wait wait, sw_priority priority, double delay);

/* Queues or wakes the wait's job of the page's. */
bool sw_js_page_queue_job(sw_js_wait wait, sw_priority priority, bool paused, double delay);
bool sw_js_page_set_job_priority(sw_js_wait wait, sw_priority priority);

/* Takes the wait's task of the page's off the queue, if it has one. */
void sw_js_page_withdraw_task(sw_js_wait wait);

#endif
