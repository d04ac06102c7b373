/* A job with a stack is a task whose turn resumes that stack. The runner and the core do the rest.
 */
#include "job.h"

#include "library/runner/turns.h"
#include "stack.h"
#include "thread_state.h"

enum {
  MIN_STACK_SIZE = 4 * 1024,
  DEFAULT_STACK_SIZE = 128 * 1024,
  MAX_STACK_SIZE = 1024 * 1024 * 1024,
  STACK_ALIGNMENT = 64,
  MAX_STACKS_IN_CROWD = 8
};

struct sw_job {
  sw_stack stack; /* first, so that the stack's callbacks can find the job */
  sw_job_fn function;
  sw_claim claim;          /* which also has the index of the job's record */
  sw_progress progress;    /* how the turn ends */
  bool wait_was_cut_short; /* by a cancel */
  bool switched_in;
  sw_scheduler *outer;          /* from sw_runner_set_auto_yield */
  sw_thread_state thread_state; /* the job's own, or the thread's while the job is switched in */
};

static void switch_in(sw_job *job) {
  job->switched_in = true;
  job->outer = sw_runner_set_auto_yield(job->stack.scheduler);
  sw_swap_thread_state(&job->thread_state);
}

static void switch_out(sw_job *job) {
  if (job->switched_in) {
    job->switched_in = false;
    sw_runner_set_auto_yield(job->outer);
    sw_swap_thread_state(&job->thread_state);
  }
}

static void end_turn(sw_job *job, sw_progress progress) {
  job->progress = progress;
  sw_stack_pause(&job->stack);
}

static void run_to_the_end(sw_stack *stack) {
  sw_job *job = (sw_job *)stack;
  job->function(stack->scheduler, stack->scheduler->records[job->claim.index].data);
  job->progress = SW_DONE;
  sw_stack_end(stack);
}

/* How a turn ends for the runner, once the job has been switched out. */
static sw_progress after_turn(sw_job *job, sw_stack_event event) {
  bool sleeps = event == SW_STACK_SLEEPS;
  if (!sleeps && job->progress == SW_PAUSE && sw_claim_is_kept_out(&job->claim)) {
    return sw_claim_stand_in_line(&job->claim);
  }
  if (sleeps || !job->claim.paused_by_hook) {
    sw_claim_give_up(&job->claim);
  }
  return sleeps ? sw_runner_detach(job->stack.scheduler) : job->progress;
}

sw_progress sw_job_take_turn(sw_scheduler *scheduler, void *data) {
  (void)data;
  sw_record *record = &scheduler->records[scheduler->running];
  sw_job *job = record->job;
  record->must_return = true;
  job->claim.index = scheduler->running;
  if (sw_claim_is_kept_out(&job->claim)) {
    return sw_claim_stand_in_line(&job->claim);
  }
  job->progress = SW_PAUSE; /* for a turn that ends in a sleep */
  switch_in(job);
  sw_stack_event event = sw_stack_resume(&job->stack);
  switch_out(job);
  return event == SW_STACK_RUNS ? sw_runner_detach(scheduler) : after_turn(job, event);
}

static void on_event(sw_stack *stack, sw_stack_event event) {
  sw_job *job = (sw_job *)stack;
  if (event == SW_STACK_RUNS) {
    sw_runner_begin_detached_turn(stack->scheduler, job->claim.index);
    switch_in(job);
    return;
  }
  switch_out(job);
  sw_runner_end_detached_turn(stack->scheduler, after_turn(job, event));
}

static void on_priority(sw_job *job) {
  sw_claim_follow_priority(&job->claim);
}

static void free_job(sw_job *job) {
  switch_out(job); /* if it threw */
  sw_claim_give_up(&job->claim);
  if (job->stack.limit != NULL) {
    sw_stack_close(&job->stack);
  }
  sw_runner_free(job->stack.scheduler, job);
}

sw_status sw_job_attach(sw_scheduler *scheduler, sw_record *record, sw_job_fn function,
                        size_t stack_size, sw_crowd *crowd) {
  sw_job *job = sw_runner_allocate(scheduler, sizeof(sw_job));
  if (job == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  size_t size = stack_size != 0 ? stack_size : DEFAULT_STACK_SIZE;
  *job = (sw_job){.stack = {.scheduler = scheduler,
                            .size = (size + STACK_ALIGNMENT - 1) & ~(size_t)(STACK_ALIGNMENT - 1),
                            .entry = run_to_the_end,
                            .on_event = on_event},
                  .function = function,
                  .claim = {.scheduler = scheduler, .crowd = crowd}};
  scheduler->free_job = free_job;
  scheduler->on_job_priority = on_priority;
  record->job = job;
  return SW_OK;
}

sw_status sw_job_open_stack(sw_job *job) {
  return sw_stack_open(&job->stack);
}

bool sw_job_join_crowd(sw_job *job) {
  sw_claim *claim = &job->claim;
  claim->index = claim->scheduler->running;
  if (claim->crowd->size >= MAX_STACKS_IN_CROWD) {
    claim->lock = claim->crowd->lock;
  }
  if (!sw_claim_is_kept_out(claim)) {
    return false;
  }
  sw_claim_stand_in_line(claim);
  return true;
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
  if (status == SW_OK) {
    status = sw_job_attach(scheduler, &record, function, options->stack_size, NULL);
  }
  if (status != SW_OK) {
    return status;
  }
  status = sw_job_open_stack(record.job);
  if (status == SW_OK) {
    status = sw_runner_add(scheduler, record, options->delay_ms, options->name, handle);
  }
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
    sw_record record = {.task = sw_job_take_turn,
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

static bool should_pause(const sw_job *job) {
  const sw_scheduler *scheduler = job->stack.scheduler;
  return scheduler->backend.should_yield(scheduler) && sw_stack_can_pause(&job->stack);
}

void sw_job_yield_in_hook(sw_scheduler *scheduler, sw_hook_lock *lock) {
  sw_job *job = calling_job(scheduler);
  if (job == NULL) {
    return;
  }
  job->claim.lock = lock;
  if (sw_claim_is_kept_out(&job->claim)) {
    end_turn(job, SW_PAUSE);
  } else if (should_pause(job)) {
    sw_claim_take_lock(&job->claim);
    end_turn(job, SW_PAUSE);
  }
}

bool sw_yield(sw_scheduler *scheduler) {
  sw_job *job = calling_job(scheduler);
  if (job == NULL) {
    return false;
  }
  if (should_pause(job)) {
    end_turn(job, SW_PAUSE);
  }
  return scheduler->records[job->claim.index].cancelled;
}

bool sw_wait(sw_scheduler *scheduler) {
  sw_job *job = calling_job(scheduler);
  if (job == NULL) {
    return false;
  }
  job->claim.paused_by_hook = false;
  sw_record *record = &scheduler->records[job->claim.index];
  if (record->woken) {
    record->woken = false;
    return sw_yield(scheduler);
  }
  /* A cancelled job only pauses here, since nothing may ever wake it. If it waits again and again,
   * its turns must not starve the work that it is waiting for. */
  if (job->wait_was_cut_short) {
    sw_runner_make_idle_until_woken(scheduler);
  }
  end_turn(job, SW_WAIT);
  job->wait_was_cut_short = scheduler->records[job->claim.index].cancelled;
  return job->wait_was_cut_short;
}

size_t sw_stack_left(const sw_scheduler *scheduler) {
  const sw_job *job = calling_job(scheduler);
  if (job == NULL) {
    return SIZE_MAX;
  }
  return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)job->stack.limit;
}
