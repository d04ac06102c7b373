/* The Emscripten host on the page's queue. A program that uses only this one links no core. */
#include <slicewise/emscripten.h>

#include "default_allocator.h"
#include "emscripten_library.h"

static bool run_task(sw_scheduler *scheduler, sw_index index) {
  sw_runner_enter(scheduler);
  bool continues = sw_runner_run(scheduler, index);
  sw_runner_leave(scheduler);
  return continues;
}

static sw_status schedule(sw_scheduler *scheduler, sw_index index, sw_priority priority,
                          double delay, sw_ticket *ticket) {
  *ticket = sw_js_page_schedule(scheduler, run_task, sw_runner_leave, index, priority, delay);
  return *ticket == SW_NO_WAIT ? SW_ERROR_PAGE_REFUSED : SW_OK;
}

static void cancel(sw_scheduler *scheduler, sw_ticket ticket) {
  (void)scheduler;
  sw_js_cancel(ticket);
}

static bool should_yield(const sw_scheduler *scheduler) {
  (void)scheduler;
  return sw_js_page_should_yield();
}

sw_status sw_emscripten_join(const sw_emscripten_options *options, sw_scheduler **scheduler) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  *scheduler = NULL;
  if (!sw_js_page_has_scheduler()) {
    return SW_ERROR_NO_PAGE_SCHEDULER;
  }
  sw_emscripten_options chosen = options != NULL ? *options : (sw_emscripten_options){0};
  sw_backend backend = {.schedule = schedule, .cancel = cancel, .should_yield = should_yield};
  *scheduler =
      sw_runner_create(sw_allocator_or_default(chosen.allocator), sizeof(sw_scheduler), backend);
  return *scheduler == NULL ? SW_ERROR_NO_MEMORY : SW_OK;
}
