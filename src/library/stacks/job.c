/* A job is a task whose turn resumes a stack. The runner and the core do the rest. */
#include "job.h"

#include "stack.h"

enum {
  MIN_STACK_SIZE = 4 * 1024,
  DEFAULT_STACK_SIZE = 128 * 1024,
  MAX_STACK_SIZE = 1024 * 1024 * 1024,
  STACK_ALIGNMENT = 64
};

struct sw_job {
  sw_stack stack; /* first, so that the stack's callbacks can find the job */
  sw_job_fn function;
  sw_index index;
  sw_progress progress; /* how the turn ends */
  bool switched_in;
  sw_scheduler *outer; /* from sw_job_switched */
};

__attribute__((weak)) sw_scheduler *sw_job_switched(sw_scheduler *scheduler) {
  (void)scheduler;
  return NULL;
}

static void switch_in(sw_job *job) {
  job->switched_in = true;
  job->outer = sw_job_switched(job->stack.scheduler);
}

static void switch_out(sw_job *job) {
  if (job->switched_in) {
    job->switched_in = false;
    sw_job_switched(job->outer);
  }
}

static void end_turn(sw_job *job, sw_progress progress) {
  job->progress = progress;
  sw_stack_pause(&job->stack);
}

static void run_to_the_end(sw_stack *stack) {
  sw_job *job = (sw_job *)stack;
  job->function(stack->scheduler, stack->scheduler->records[job->index].data);
  end_turn(job, SW_DONE);
}

static sw_progress take_turn(sw_scheduler *scheduler, void *data) {
  (void)data;
  sw_record *record = &scheduler->records[scheduler->running];
  sw_job *job = record->job;
  record->must_return = true;
  job->index = scheduler->running;
  job->progress = SW_PAUSE; /* for a turn that ends in a sleep */
  switch_in(job);
  bool paused = sw_stack_resume(&job->stack);
  switch_out(job);
  return paused ? job->progress : sw_runner_send_away(scheduler);
}

static void on_event(sw_stack *stack, sw_stack_event event) {
  sw_job *job = (sw_job *)stack;
  sw_scheduler *scheduler = stack->scheduler;
  if (event == SW_STACK_RUNS) {
    sw_runner_come_back(scheduler, job->index);
    switch_in(job);
    return;
  }
  switch_out(job);
  sw_runner_end_late_turn(scheduler, event == SW_STACK_PAUSED ? job->progress
                                                              : sw_runner_send_away(scheduler));
}

static void free_job(sw_job *job) {
  switch_out(job); /* if it threw */
  sw_stack_close(&job->stack);
  sw_runner_free(job->stack.scheduler, job);
}

/* Null when there is no memory. */
static sw_job *create_job(sw_scheduler *scheduler, sw_job_fn function, size_t stack_size) {
  sw_job *job = sw_runner_allocate(scheduler, sizeof(sw_job));
  if (job == NULL) {
    return NULL;
  }
  size_t size = stack_size != 0 ? stack_size : DEFAULT_STACK_SIZE;
  *job = (sw_job){.stack = {.scheduler = scheduler,
                            .size = (size + STACK_ALIGNMENT - 1) & ~(size_t)(STACK_ALIGNMENT - 1),
                            .entry = run_to_the_end,
                            .on_event = on_event},
                  .function = function};
  if (!sw_stack_open(&job->stack)) {
    sw_runner_free(scheduler, job);
    return NULL;
  }
  scheduler->free_job = free_job;
  return job;
}

sw_status sw_job_check(const sw_scheduler *scheduler, const sw_job_options *options) {
  size_t size = options->stack_size;
  if (size != 0 && (size < MIN_STACK_SIZE || size > MAX_STACK_SIZE)) {
    return SW_ERROR_BAD_STACK_SIZE;
  }
  return sw_stack_supported(scheduler) ? SW_OK : SW_ERROR_NO_STACKS;
}

static sw_status add_job(sw_scheduler *scheduler, const sw_job_options *options, sw_job_fn function,
                         sw_record record, sw_handle *handle) {
  sw_status status = sw_job_check(scheduler, options);
  if (status != SW_OK) {
    return status;
  }
  record.job = create_job(scheduler, function, options->stack_size);
  if (record.job == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  status = sw_runner_add(scheduler, record, options->delay_ms, options->name, handle);
  if (status != SW_OK) {
    free_job(record.job);
  }
  return status;
}

sw_status sw_spawn_with(sw_scheduler *scheduler, const sw_job_options *options,
                        sw_priority priority, sw_job_fn job, void *data, sw_cleanup_fn cleanup,
                        sw_handle *handle) {
  sw_job_options chosen = options != NULL ? *options : (sw_job_options){0};
  sw_status status = sw_runner_check(scheduler, chosen.delay_ms, priority, job != NULL);
  if (status == SW_OK) {
    sw_record record = {.task = take_turn,
                        .data = data,
                        .cleanup = cleanup,
                        .priority = priority,
                        .follows_job_rules = true};
    status = add_job(scheduler, &chosen, job, record, handle);
  }
  return status == SW_OK ? SW_OK : sw_runner_refuse(scheduler, status, data, cleanup, handle);
}

sw_status sw_spawn(sw_scheduler *scheduler, sw_priority priority, sw_job_fn job, void *data,
                   sw_cleanup_fn cleanup, sw_handle *handle) {
  return sw_spawn_with(scheduler, NULL, priority, job, data, cleanup, handle);
}

/* The job that is calling, or null. This is also where an overflow is noticed early. */
static sw_job *calling_job(const sw_scheduler *scheduler) {
  const sw_record *record = sw_runner_current(scheduler);
  if (record == NULL || record->job == NULL) {
    return NULL;
  }
  if ((uintptr_t)__builtin_frame_address(0) < (uintptr_t)record->job->stack.limit) {
    sw_stack_report_overflow(&record->job->stack);
  }
  return record->job;
}

bool sw_yield(sw_scheduler *scheduler) {
  sw_job *job = calling_job(scheduler);
  if (job == NULL) {
    return false;
  }
  if (scheduler->backend.should_yield(scheduler)) {
    end_turn(job, SW_PAUSE);
  }
  return scheduler->records[job->index].cancelled;
}

bool sw_wait(sw_scheduler *scheduler) {
  sw_job *job = calling_job(scheduler);
  if (job == NULL) {
    return false;
  }
  end_turn(job, SW_WAIT);
  return scheduler->records[job->index].cancelled;
}
