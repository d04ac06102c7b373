/* In a file of its own, so that a program that never calls sw_fail links no stdio. */
#include "turns.h"

#ifdef __EMSCRIPTEN__
#include "library/emscripten/imports.h"
#else
#include <stdio.h>
#endif

static void report_by_default(const char *message) {
#ifdef __EMSCRIPTEN__
  sw_js_report(message);
#else
  fprintf(stderr, "slicewise: a task failed: %s\n", message);
#endif
}

void sw_fail(sw_scheduler *scheduler, const char *message) {
  sw_record *record = sw_runner_current(scheduler);
  if (record == NULL || record->failed || record->cancelled) {
    return;
  }
  record->failed = true;
  const char *text = message != NULL ? message : "the task failed";
  if (record->exported) {
    scheduler->reject_call(record->data, text);
  } else if (scheduler->on_failure != NULL) {
    sw_scheduler *auto_yielding = sw_runner_set_auto_yield(NULL);
    scheduler->on_failure(scheduler->failure_context, text);
    sw_runner_set_auto_yield(auto_yielding);
  } else {
    report_by_default(text);
  }
}

void sw_on_failure(sw_scheduler *scheduler, sw_failure_fn handler, void *context) {
  if (scheduler != NULL) {
    scheduler->on_failure = handler;
    scheduler->failure_context = context;
  }
}
