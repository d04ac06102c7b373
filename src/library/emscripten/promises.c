/* The exports of <slicewise/promise.h>, and the start and end of their calls. promises.js makes a
 * call in three steps: it opens the call, adds each argument, and starts the call. So it needs to
 * know no struct's layout. */
#include <string.h>

#include "call.h"
#include "library/stacks/job.h"

/* What was exported. It is freed with its scheduler. */
struct sw_export {
  sw_scheduler *scheduler;
  sw_export *next;
  sw_task_fn first_turn;
  sw_exported_job_fn job; /* or else `task` */
  sw_exported_task_fn task;
  sw_cleanup_fn cleanup;
  sw_job_options options;
  sw_crowd crowd;
  size_t parameter_count;
  char name[];
};

void sw_js_export(const sw_export *exported, const char *name, const char *parameters,
                  sw_open_call *(*open)(sw_export *),
                  const void *(*add)(sw_open_call *, double, size_t),
                  const char *(*start)(sw_open_call *, sw_priority), void (*cancel)(sw_open_call *),
                  void (*set_priority)(sw_open_call *, sw_priority));
void sw_js_export_refusal(const char *name, const char *cause);
void sw_js_forget_export(const sw_export *exported);
void sw_js_refuse(sw_open_call *call, const char *cause);
void sw_js_reject(void *call, const char *message);
void sw_js_stop_if_aborted(sw_open_call *call);
void sw_js_settle(sw_open_call *call, sw_outcome outcome);

bool sw_are_parameters(const char *letters) {
  return letters != NULL && letters[strspn(letters, "bns")] == '\0';
}

sw_argument sw_allocate_argument(sw_scheduler *scheduler, double number, size_t size) {
  char *room = sw_runner_allocate(scheduler, size + 1);
  if (room != NULL) {
    room[size] = '\0';
  }
  return (sw_argument){
      .number = number, .text = room, .bytes = (unsigned char *)room, .size = size};
}

static sw_open_call *open_call(sw_export *exported) {
  size_t bytes = sizeof(sw_open_call) + (exported->parameter_count + 1) * sizeof(sw_argument);
  sw_open_call *call = sw_runner_allocate(exported->scheduler, bytes);
  if (call != NULL) {
    *call = (sw_open_call){.call.args = call->args,
                           .scheduler = exported->scheduler,
                           .of = exported,
                           .next_turn = exported->first_turn};
  }
  return call;
}

/* Returns the room for the argument's bytes, or null when there is no memory. */
static const void *add_argument(sw_open_call *call, double number, size_t size) {
  sw_argument argument = sw_allocate_argument(call->scheduler, number, size);
  call->args[call->count++] = argument;
  call->out_of_memory |= argument.text == NULL;
  return argument.text;
}

static void free_call(sw_open_call *call) {
  for (size_t i = 0; i < call->count; i++) {
    sw_runner_free(call->scheduler, (void *)call->args[i].text);
  }
  sw_runner_free(call->scheduler, (void *)call->answer.value.text);
  sw_runner_free(call->scheduler, call);
}

static void end_call(void *data) {
  sw_open_call *call = data;
  sw_js_settle(call, sw_task_outcome(call->scheduler));
  if (call->of->cleanup != NULL) {
    call->of->cleanup(call->call.state);
  }
  free_call(call);
}

static sw_progress take_turn(sw_scheduler *scheduler, void *data) {
  sw_open_call *call = data;
  sw_js_stop_if_aborted(call);
  const sw_record *record = &scheduler->records[scheduler->running];
  return record->cancelled && !record->must_return ? SW_DONE : call->next_turn(scheduler, call);
}

/* Returns null, or why the call could not start. Either way it has taken the call over. */
static const char *start_call(sw_open_call *call, sw_priority priority) {
  const sw_export *of = call->of;
  const char *name =
      call->count > of->parameter_count ? call->args[call->count - 1].text : of->name;
  sw_record record = {.task = take_turn,
                      .data = call,
                      .cleanup = end_call,
                      .priority = priority,
                      .follows_job_rules = of->job != NULL,
                      .exported = true};
  sw_status status = call->out_of_memory ? SW_ERROR_NO_MEMORY
                                         : sw_runner_check(call->scheduler, 0, priority, true);
  if (status == SW_OK) {
    status = sw_runner_add(call->scheduler, record, of->options.delay_ms, name, &call->call.handle);
  }
  if (status != SW_OK) {
    free_call(call);
    return sw_status_message(status);
  }
  return NULL;
}

static void run_job(sw_scheduler *scheduler, void *data) {
  sw_open_call *call = data;
  call->of->job(scheduler, &call->call);
}

/* A call gets its stack only now, so that thousands of calls can stand in the queue. */
static sw_progress begin_job(sw_scheduler *scheduler, void *data) {
  sw_open_call *call = data;
  sw_record *record = &scheduler->records[scheduler->running];
  sw_export *of = call->of;
  sw_status status = SW_OK;
  if (record->job == NULL) {
    status = sw_job_attach(scheduler, record, run_job, of->options.stack_size, &of->crowd);
  }
  if (status == SW_OK) {
    if (sw_job_join_crowd(record->job)) {
      return SW_WAIT;
    }
    status = sw_job_open_stack(record->job);
  }
  if (status != SW_OK) {
    sw_js_refuse(call, sw_status_message(status));
    return SW_DONE;
  }
  call->next_turn = sw_job_take_turn;
  return sw_job_take_turn(scheduler, call);
}

static sw_progress run_task(sw_scheduler *scheduler, void *data) {
  sw_open_call *call = data;
  return call->of->task(scheduler, &call->call);
}

static void cancel_call(sw_open_call *call) {
  sw_cancel(call->scheduler, call->call.handle);
}

static void set_call_priority(sw_open_call *call, sw_priority priority) {
  sw_set_priority(call->scheduler, call->call.handle, priority);
}

static void forget_exports(sw_scheduler *scheduler) {
  while (scheduler->exports != NULL) {
    sw_export *exported = scheduler->exports;
    scheduler->exports = exported->next;
    sw_js_forget_export(exported);
    sw_runner_free(scheduler, exported);
  }
}

static sw_status add_export(const sw_export *model, const char *name, const char *parameters) {
  if (name == NULL || name[0] == '\0' || !sw_are_parameters(parameters)) {
    return SW_ERROR_BAD_EXPORT;
  }
  sw_scheduler *scheduler = model->scheduler;
  size_t name_size = strlen(name) + 1;
  sw_export *exported = sw_runner_allocate(scheduler, sizeof(sw_export) + name_size);
  if (exported == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  *exported = *model;
  memcpy(exported->name, name, name_size);
  exported->parameter_count = strlen(parameters);
  exported->next = scheduler->exports;
  scheduler->exports = exported;
  scheduler->reject_call = sw_js_reject;
  scheduler->forget_exports = forget_exports;
  sw_js_export(exported, name, parameters, open_call, add_argument, start_call, cancel_call,
               set_call_priority);
  return SW_OK;
}

/* `main` often just returns the status, so JavaScript would otherwise never learn the cause. */
static sw_status report_if_refused(const char *name, sw_status status) {
  if (status != SW_OK && name != NULL) {
    sw_js_export_refusal(name, sw_status_message(status));
  }
  return status;
}

sw_status sw_export_job(sw_scheduler *scheduler, const char *name, const char *parameters,
                        sw_exported_job_fn job, const sw_job_options *options) {
  sw_export model = {.scheduler = scheduler, .first_turn = begin_job, .job = job};
  if (options != NULL) {
    model.options = *options;
  }
  sw_status status =
      sw_runner_check(scheduler, model.options.delay_ms, SW_PRIORITY_NORMAL, job != NULL);
  if (status == SW_OK) {
    status = sw_job_check(scheduler, &model.options);
  }
  if (status == SW_OK) {
    status = add_export(&model, name, parameters);
  }
  return report_if_refused(name, status);
}

sw_status sw_export_task(sw_scheduler *scheduler, const char *name, const char *parameters,
                         sw_exported_task_fn task, sw_cleanup_fn cleanup) {
  sw_export model = {
      .scheduler = scheduler, .first_turn = run_task, .task = task, .cleanup = cleanup};
  sw_status status = sw_runner_check(scheduler, 0, SW_PRIORITY_NORMAL, task != NULL);
  if (status == SW_OK) {
    status = add_export(&model, name, parameters);
  }
  return report_if_refused(name, status);
}
