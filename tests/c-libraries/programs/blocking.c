/* What a blocking program calls in place of two functions; CMakeLists.txt renames them. */
#include <slicewise/promise.h>
#include <sqlite3.h>

static sw_exported_job_fn work;

static sw_progress work_at_once(sw_scheduler *scheduler, sw_call *call) {
  work(scheduler, call);
  return SW_DONE;
}

sw_status export_as_one_turn(sw_scheduler *scheduler, const char *name, const char *parameters,
                             sw_exported_job_fn job, const sw_job_options *options) {
  (void)options;
  work = job;
  return sw_export_task(scheduler, name, parameters, work_at_once, NULL);
}

void ignore_progress_handler(sqlite3 *database, int steps, int (*handler)(void *), void *data) {
  (void)database;
  (void)steps;
  (void)handler;
  (void)data;
}
