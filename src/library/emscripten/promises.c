/* The C half of <slicewise/promise.h>. promises.js makes a call in three steps: it opens
 * the call, adds each argument, and starts the call. So it needs to know no struct's layout. */
#include <slicewise/promise.h>
#include <string.h>

#include "library/runner/runner.h"
#include "library/stacks/job.h"

/* What was exported. It is freed with its scheduler. */
struct sw_export {
  sw_scheduler *scheduler;
  sw_export *next;
  sw_exported_job_fn job; /* or else `task` */
  sw_exported_task_fn task;
  sw_cleanup_fn cleanup;
  sw_job_options options;
  size_t parameter_count;
  char name[];
};

typedef struct open_call {
  sw_call call; /* first, so that the user's pointer is also ours */
  const sw_export *of;
  size_t count;
  bool out_of_memory;
  sw_argument args[];
} open_call;

/* Returns null, or why the call could not start. Either way it has taken the call over. */
typedef const char *(*start_fn)(open_call *call, sw_priority priority);

void sw_js_export(const sw_export *exported, const char *name, const char *parameters,
                  open_call *(*open)(const sw_export *), void *(*add)(open_call *, double, size_t),
                  start_fn start, void (*cancel)(open_call *));
void sw_js_export_refusal(const char *name, const char *cause);
void sw_js_forget_export(const sw_export *exported);
void sw_js_set_result_number(sw_call *call, double number);
void sw_js_set_result_text(sw_call *call, const char *text);
void sw_js_set_result_bytes(sw_call *call, const void *bytes, size_t size);
void sw_js_reject(void *call, const char *message);
void sw_js_settle(open_call *call, sw_outcome outcome);

static open_call *open_a_call(const sw_export *exported) {
  size_t bytes = sizeof(open_call) + exported->parameter_count * sizeof(sw_argument);
  open_call *call = sw_runner_allocate(exported->scheduler, bytes);
  if (call != NULL) {
    *call = (open_call){.call.args = call->args, .of = exported};
  }
  return call;
}

/* Returns the room for the argument's bytes, or null when there is no memory. */
static void *add_argument(open_call *call, double number, size_t size) {
  char *room = sw_runner_allocate(call->of->scheduler, size + 1);
  if (room == NULL) {
    call->out_of_memory = true;
    return NULL;
  }
  room[size] = '\0';
  call->args[call->count++] =
      (sw_argument){.number = number, .text = room, .bytes = (unsigned char *)room, .size = size};
  return room;
}

static void free_call(open_call *call) {
  sw_scheduler *scheduler = call->of->scheduler;
  for (size_t i = 0; i < call->count; i++) {
    sw_runner_free(scheduler, (void *)call->args[i].text);
  }
  sw_runner_free(scheduler, call);
}

static void end_call(void *data) {
  open_call *call = data;
  sw_js_settle(call, sw_task_outcome(call->of->scheduler));
  if (call->of->cleanup != NULL) {
    call->of->cleanup(call->call.state);
  }
  free_call(call);
}

/* The call gets its cleanup only once it is queued, so that a refusal has one path. */
static const char *conclude_start(open_call *call, sw_status status) {
  if (status != SW_OK) {
    free_call(call);
    return sw_status_message(status);
  }
  sw_scheduler *scheduler = call->of->scheduler;
  sw_record *record = &scheduler->records[sw_runner_find(scheduler, call->call.handle)];
  record->cleanup = end_call;
  record->exported = true;
  return NULL;
}

static void run_job(sw_scheduler *scheduler, void *data) {
  open_call *call = data;
  call->of->job(scheduler, &call->call);
}

static const char *start_job(open_call *call, sw_priority priority) {
  sw_status status = call->out_of_memory
                         ? SW_ERROR_NO_MEMORY
                         : sw_spawn_with(call->of->scheduler, &call->of->options, priority, run_job,
                                         call, NULL, &call->call.handle);
  return conclude_start(call, status);
}

static sw_progress run_task(sw_scheduler *scheduler, void *data) {
  open_call *call = data;
  return call->of->task(scheduler, &call->call);
}

static const char *start_task(open_call *call, sw_priority priority) {
  sw_status status = call->out_of_memory ? SW_ERROR_NO_MEMORY
                                         : sw_schedule(call->of->scheduler, priority, run_task,
                                                       call, NULL, &call->call.handle);
  return conclude_start(call, status);
}

static void cancel_call(open_call *call) {
  sw_cancel(call->of->scheduler, call->call.handle);
}

static void forget_exports(sw_scheduler *scheduler) {
  while (scheduler->exports != NULL) {
    sw_export *exported = scheduler->exports;
    scheduler->exports = exported->next;
    sw_js_forget_export(exported);
    sw_runner_free(scheduler, exported);
  }
}

static sw_status add_export(const sw_export *model, const char *name, const char *parameters,
                            start_fn start) {
  if (name == NULL || name[0] == '\0' || parameters == NULL ||
      parameters[strspn(parameters, "bns")] != '\0') {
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
  exported->options.name = exported->name;
  exported->parameter_count = strlen(parameters);
  exported->next = scheduler->exports;
  scheduler->exports = exported;
  scheduler->reject_call = sw_js_reject;
  scheduler->forget_exports = forget_exports;
  sw_js_export(exported, name, parameters, open_a_call, add_argument, start, cancel_call);
  return SW_OK;
}

/* `main` often just returns the status, so JavaScript would otherwise never learn the cause. */
static sw_status conclude_export(const char *name, sw_status status) {
  if (status != SW_OK && name != NULL) {
    sw_js_export_refusal(name, sw_status_message(status));
  }
  return status;
}

sw_status sw_export_job(sw_scheduler *scheduler, const char *name, const char *parameters,
                        sw_exported_job_fn job, const sw_job_options *options) {
  sw_export model = {.scheduler = scheduler, .job = job};
  if (options != NULL) {
    model.options = *options;
  }
  sw_status status =
      sw_runner_check(scheduler, model.options.delay_ms, SW_PRIORITY_NORMAL, job != NULL);
  if (status == SW_OK) {
    status = sw_job_check(scheduler, &model.options);
  }
  if (status == SW_OK) {
    status = add_export(&model, name, parameters, start_job);
  }
  return conclude_export(name, status);
}

sw_status sw_export_task(sw_scheduler *scheduler, const char *name, const char *parameters,
                         sw_exported_task_fn task, sw_cleanup_fn cleanup) {
  sw_export model = {.scheduler = scheduler, .task = task, .cleanup = cleanup};
  sw_status status = sw_runner_check(scheduler, 0, SW_PRIORITY_NORMAL, task != NULL);
  if (status == SW_OK) {
    status = add_export(&model, name, parameters, start_task);
  }
  return conclude_export(name, status);
}

void sw_set_result_number(sw_call *call, double number) {
  sw_js_set_result_number(call, number);
}

void sw_set_result_text(sw_call *call, const char *text) {
  sw_js_set_result_text(call, text);
}

void sw_set_result_bytes(sw_call *call, const void *bytes, size_t size) {
  sw_js_set_result_bytes(call, bytes, size);
}
