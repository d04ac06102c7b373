/* Deadlines and the work loop. What the host is asked to do is in host_requests.c. */
#include "core.h"

void sw_core_init(sw_core *core, sw_allocator allocator) {
  core->queues.allocator = allocator;
  core->slice_length = SW_DEFAULT_SLICE_MS;
  core->slice_after_input = SW_SLICE_AFTER_INPUT_MS;
  core->input_recent_until = -__builtin_inf(); /* a host's clock may start below 0 */
  sw_frames_init(&core->frames);
  core->slice_start = -1; /* as in React, where shouldYield can be asked before any slice */
}

void sw_core_destroy(sw_core *core) {
  sw_queues_destroy(&core->queues);
  core->running = SW_NO_SLOT;
}

/* From here on the task is sorted by its deadline instead of its start. */
static void make_ready(sw_core *core, sw_slot slot) {
  sw_task *task = &core->queues.pool.tasks[slot];
  task->sort_index += sw_task_timeout(task);
  sw_jobs_note_ready(&core->jobs, task);
  sw_queues_push(&core->queues, slot);
}

sw_slot sw_core_schedule_as(sw_core *core, sw_task_kind kind, sw_priority priority, double now,
                            double delay) {
  sw_queues *queues = &core->queues;
  if (sw_core_is_full(core) || !sw_queues_reserve(queues)) {
    return SW_NO_SLOT;
  }
  bool known = priority >= SW_PRIORITY_IMMEDIATE && priority <= SW_PRIORITY_IDLE;
  double start = delay > 0 ? now + delay : now;
  sw_slot slot = sw_task_pool_take(&queues->pool);
  queues->pool.tasks[slot] = (sw_task){
      .sort_index = start,
      .kind = kind,
      .id = ++core->next_id & SW_MAX_ID,
      .priority = known ? priority : SW_PRIORITY_NORMAL,
      .state = SW_TASK_DELAYED,
  };
  core->latest_time = now;
  if (start > now) {
    sw_heap_push(&queues->timers, queues->pool.tasks, slot);
  } else {
    make_ready(core, slot);
  }
  return slot;
}

static void finish_running(sw_core *core) {
  if (core->running != SW_NO_SLOT) {
    core->jobs.job_settled |= core->queues.pool.tasks[core->running].kind != SW_PLAIN_TASK;
    sw_task_pool_release(&core->queues.pool, core->running);
    core->running = SW_NO_SLOT;
  }
}

void sw_core_cancel(sw_core *core, sw_slot slot) {
  sw_queues *queues = &core->queues;
  if (slot == core->running) {
    finish_running(core);
  } else if (queues->pool.tasks[slot].state == SW_TASK_WAITING) {
    queues->waiting--;
    sw_task_pool_release(&queues->pool, slot);
  } else {
    sw_queues_cancel(queues, slot);
  }
}

sw_slot sw_core_promote(sw_core *core, double now) {
  sw_queues *queues = &core->queues;
  core->latest_time = now;
  sw_slot slot = sw_queues_first_in(queues, &queues->timers);
  if (slot == SW_NO_SLOT || queues->pool.tasks[slot].sort_index > now) {
    return SW_NO_SLOT;
  }
  sw_heap_pop(&queues->timers, queues->pool.tasks);
  make_ready(core, slot);
  return slot;
}

bool sw_core_begin_slice(sw_core *core, double now) {
  if (core->in_slice) {
    return false;
  }
  core->in_slice = true;
  core->slice_requested = false;
  core->paint_requested = false;
  core->last_ending = SW_ENDING_DONE;
  core->slice_since_timer = true;
  sw_jobs_begin_slice(&core->jobs);
  sw_frames_begin_slice(&core->frames, now);
  core->slice_start = now;
  return true;
}

bool sw_core_begin_last_slice(sw_core *core, double now) {
  if (core->in_slice) {
    return false;
  }
  core->in_slice = true;
  core->in_last_slice = true;
  core->slice_is_short = false;
  core->last_slice_end = now + SW_LAST_SLICE_MS;
  core->frames.last_wait = 0;
  return true;
}

bool sw_core_should_yield(const sw_core *core, double now) {
  return core->paint_requested || now - core->slice_start >= sw_core_slice_length(core);
}

void sw_core_request_paint(sw_core *core) {
  core->paint_requested = true;
}

/* For a task that has been taken out of its queue. */
static void begin_turn(sw_core *core, sw_slot slot) {
  sw_task *task = &core->queues.pool.tasks[slot];
  core->queues.ready_count[sw_task_patience(task)]--;
  task->state = SW_TASK_RUNNING;
  core->running = slot;
}

/* Each turn has the time of a usual slice, or what is left of the last slice. */
static sw_step next_in_last_slice(sw_core *core, double now) {
  if (now >= core->last_slice_end) {
    return (sw_step){SW_STEP_TIME_UP, SW_NO_SLOT};
  }
  sw_slot slot = sw_jobs_take_new(&core->queues);
  if (slot == SW_NO_SLOT) {
    return (sw_step){SW_STEP_NONE_READY, SW_NO_SLOT};
  }
  double latest_start = core->last_slice_end - core->slice_length;
  core->slice_start = now < latest_start ? now : latest_start;
  core->paint_requested = false;
  begin_turn(core, slot);
  return (sw_step){SW_STEP_RUN_JOB, slot};
}

sw_step sw_core_next(sw_core *core, double now) {
  SW_ASSERT(core->in_slice);
  sw_queues *queues = &core->queues;
  finish_running(core);

  /* 1. Delayed tasks whose start has come join the ready ones. */
  core->latest_time = now;
  sw_slot slot = queues->timers.count > 0 ? sw_core_promote(core, now) : SW_NO_SLOT;
  if (slot != SW_NO_SLOT) {
    return (sw_step){SW_STEP_BECAME_READY, slot};
  }

  if (core->in_last_slice) {
    return next_in_last_slice(core, now);
  }

  /* 2. A task that stopped early did so to let the host in. */
  if (core->last_ending != SW_ENDING_DONE) {
    bool continues = core->last_ending == SW_ENDING_CONTINUE;
    return (sw_step){continues ? SW_STEP_CONTINUATION : SW_STEP_JOB, SW_NO_SLOT};
  }

  /* 3. The earliest deadline is next, whatever its priority. */
  slot = queues->paused.count > 0 ? sw_jobs_choose(&core->jobs, queues, now)
                                  : sw_queues_first_ready(queues);
  if (slot == SW_NO_SLOT) {
    return (sw_step){SW_STEP_NONE_READY, SW_NO_SLOT};
  }

  /* 4. If the slice is used up it waits for the next one, unless it is an overdue plain task. */
  sw_task *task = &queues->pool.tasks[slot];
  bool is_job = task->kind != SW_PLAIN_TASK;
  bool overdue = !is_job && task->sort_index <= now;
  core->slice_is_short = is_job && now < core->input_recent_until;
  if ((!overdue || core->yield_when_overdue) && sw_core_should_yield(core, now)) {
    return (sw_step){core->paint_requested ? SW_STEP_PAINT : SW_STEP_TIME_UP, SW_NO_SLOT};
  }

  /* 5. It runs. */
  if (task->kind != SW_PAUSED_JOB) {
    sw_ready_pop(&queues->ready, queues->pool.tasks, slot);
  } else if (!sw_jobs_take_paused(&core->jobs, queues)) {
    return (sw_step){SW_STEP_JOB, SW_NO_SLOT};
  }
  if (is_job) {
    sw_jobs_note_turn(&core->jobs, task, now + sw_core_slice_length(core));
  }
  begin_turn(core, slot);
  return (sw_step){is_job ? SW_STEP_RUN_JOB : overdue ? SW_STEP_RUN_OVERDUE : SW_STEP_RUN, slot};
}

void sw_core_wake(sw_core *core, sw_slot slot, sw_task_kind kind, double now) {
  sw_task *task = &core->queues.pool.tasks[slot];
  if (task->state == SW_TASK_WAITING) {
    core->queues.waiting--;
    task->kind = kind;
    /* Behind its equals, so that jobs take turns even while a coarse clock stands still. */
    task->id = ++core->next_id & SW_MAX_ID;
    task->sort_index = now;
    core->latest_time = now;
    make_ready(core, slot);
  }
}

void sw_core_end_turn(sw_core *core, sw_ending ending, double now) {
  sw_slot slot = core->running;
  if (ending == SW_ENDING_DONE) {
    return;
  }
  core->last_ending = ending;
  core->running = SW_NO_SLOT;
  if (slot == SW_NO_SLOT) {
    return;
  }
  if (ending == SW_ENDING_CONTINUE) {
    sw_queues_push(&core->queues, slot);
    return;
  }
  core->queues.pool.tasks[slot].state = SW_TASK_WAITING;
  core->queues.waiting++;
  if (ending == SW_ENDING_PAUSE) {
    sw_core_wake(core, slot, SW_PAUSED_JOB, now);
  }
}

void sw_core_end_slice(sw_core *core) {
  finish_running(core);
  core->in_slice = false;
  core->in_last_slice = false;
}

sw_slot sw_core_set_priority(sw_core *core, sw_slot slot, sw_priority priority) {
  sw_queues *queues = &core->queues;
  sw_task task = queues->pool.tasks[slot];
  double old_timeout = sw_task_timeout(&task);
  task.priority = priority;
  if (task.state != SW_TASK_DELAYED) {
    task.sort_index += sw_task_timeout(&task) - old_timeout;
  }
  if (task.state != SW_TASK_READY) {
    queues->pool.tasks[slot] = task;
    return slot;
  }
  /* Finding an entry in a heap takes a search, so the old one is left behind as if cancelled. */
  if (!sw_queues_reserve(queues)) {
    return SW_NO_SLOT;
  }
  sw_queues_cancel(queues, slot);
  slot = sw_task_pool_take(&queues->pool);
  queues->pool.tasks[slot] = task;
  sw_queues_push(queues, slot);
  return slot;
}

bool sw_core_may_resume(sw_core *core, double now, sw_priority priority, bool another_goes) {
  core->slice_is_short = now < core->input_recent_until;
  if (another_goes || sw_core_should_yield(core, now) ||
      sw_jobs_must_queue(&core->jobs, &core->queues, priority, now)) {
    return false;
  }
  core->last_ending = SW_ENDING_WAIT; /* the rest of the slice goes to async code */
  return true;
}

sw_task_kind sw_core_kind_to_queue(const sw_core *core, double now) {
  bool used_up = core->last_ending == SW_ENDING_WAIT && sw_core_should_yield(core, now);
  return used_up ? SW_PAUSED_JOB : SW_FRESH_JOB;
}
