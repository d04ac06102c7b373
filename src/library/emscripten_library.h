/* What emscripten_library.js gives to C. */
#ifndef SW_EMSCRIPTEN_LIBRARY_H
#define SW_EMSCRIPTEN_LIBRARY_H

#include "runner.h"

/* A call that JavaScript will make: a slice, a timer, or a task in the page's queue. The runtime
 * stays alive while there is one. */
typedef uint32_t sw_wait;

enum {
  SW_NO_WAIT = 0
};

/* Called when a wait is over. */
typedef void (*sw_js_callback)(sw_scheduler *scheduler);

/* Called when a task's turn has come in the page's queue. True if it continues. */
typedef bool (*sw_js_task)(sw_scheduler *scheduler, sw_index index);

/* In each of these, `recover` is called after `run` threw, and again whenever it throws itself. */
sw_wait sw_js_request_slice(sw_scheduler *scheduler, sw_js_callback run, sw_js_callback recover);
sw_wait sw_js_set_timer(sw_scheduler *scheduler, sw_js_callback run, sw_js_callback recover,
                        double delay);

/* SW_NO_WAIT if the page's scheduler threw. */
sw_wait sw_js_page_schedule(sw_scheduler *scheduler, sw_js_task run, sw_js_callback recover,
                            sw_index index, sw_priority priority, double delay);

/* SW_NO_WAIT is ignored. */
void sw_js_cancel(sw_wait wait);

bool sw_js_page_has_scheduler(void);
bool sw_js_page_should_yield(void);

#endif
