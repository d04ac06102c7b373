#include "model.h"

#include <stddef.h>

static double timeout_of(const model_task *task) {
  static const double fresh[] = {-1, 250, 5000, 10000, 1073741823};
  static const double paused[] = {-1, 375, 7500, 15000, 1610612734.5};
  return (task->kind == SW_PAUSED_JOB ? paused : fresh)[task->priority - 1];
}

static const model_task *earlier(const model_task *a, const model_task *b) {
  if (a == NULL || b == NULL) {
    return a == NULL ? b : a;
  }
  return (a->time == b->time ? a->id < b->id : a->time < b->time) ? a : b;
}

static const model_task *first_of_kind(const model *m, sw_task_state state, bool paused) {
  const model_task *first = NULL;
  for (const model_task *task = m->tasks; task < m->tasks + m->count; task++) {
    if (task->state == state && (task->kind == SW_PAUSED_JOB) == paused) {
      first = earlier(first, task);
    }
  }
  return first;
}

const model_task *model_first(const model *m, sw_task_state state) {
  return earlier(first_of_kind(m, state, false), first_of_kind(m, state, true));
}

static model_task *writable(model *m, const model_task *task) {
  return task == NULL ? NULL : &m->tasks[task - m->tasks];
}

uint32_t model_count(const model *m, sw_task_state state) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < m->count; i++) {
    count += m->tasks[i].state == state;
  }
  return count;
}

static void make_ready(model *m, model_task *task, double start) {
  if (task->kind == SW_PAUSED_JOB) {
    m->fresh_turns = 0;
  }
  task->state = SW_TASK_READY;
  task->time = start + timeout_of(task);
}

void model_schedule(model *m, sw_slot slot, sw_task_kind kind, int priority, double now,
                    double delay) {
  double start = delay > 0 ? now + delay : now;
  int known = priority >= 1 && priority <= 5 ? priority : 3;
  model_task *task = &m->tasks[m->count++];
  *task = (model_task){slot, SW_TASK_DELAYED, kind, known, ++m->last_id, start};
  if (start <= now) {
    make_ready(m, task, start);
  }
}

void model_cancel(model *m, model_task *task) {
  if (task->state == SW_TASK_RUNNING && task->kind != SW_PLAIN_TASK) {
    m->slice_of_settling = m->slice;
  }
  *task = m->tasks[--m->count];
}

static void finish_running(model *m) {
  model_task *running = writable(m, model_first(m, SW_TASK_RUNNING));
  if (running != NULL) {
    model_cancel(m, running);
  }
}

void model_wake(model *m, model_task *task, sw_task_kind kind, double now) {
  if (task->state == SW_TASK_WAITING) {
    task->kind = kind;
    task->id = ++m->last_id;
    make_ready(m, task, now);
  }
}

void model_set_priority(model_task *task, int priority) {
  double before = timeout_of(task);
  task->priority = priority;
  if (task->state != SW_TASK_DELAYED) {
    task->time += timeout_of(task) - before;
  }
}

sw_slot model_promote(model *m, double now) {
  model_task *first = writable(m, model_first(m, SW_TASK_DELAYED));
  if (first == NULL || first->time > now) {
    return SW_NO_SLOT;
  }
  make_ready(m, first, first->time);
  return first->slot;
}

bool model_begin_slice(model *m, double now) {
  if (m->in_slice) {
    return false;
  }
  m->slice++;
  m->in_slice = true;
  m->paint_requested = false;
  m->last_ending = SW_ENDING_DONE;
  m->slice_start = now;
  return true;
}

bool model_begin_last_slice(model *m, double now) {
  if (m->in_slice) {
    return false;
  }
  m->in_slice = m->in_last_slice = true;
  m->hurries = false;
  m->last_slice_end = now + 50;
  return true;
}

static double length_now(const model *m) {
  return m->hurries ? 1 : m->slice_length;
}

bool model_should_yield(const model *m, double now) {
  return m->paint_requested || now - m->slice_start >= length_now(m);
}

static const model_task *choose(const model *m, double now) {
  const model_task *fresh = first_of_kind(m, SW_TASK_READY, false);
  const model_task *first = model_first(m, SW_TASK_READY);
  const model_task *paused = first_of_kind(m, SW_TASK_READY, true);
  if (m->fresh_turns > 0 && now >= m->chain_end && fresh != NULL && paused != NULL &&
      fresh->kind != SW_PLAIN_TASK && fresh->priority == paused->priority) {
    return paused;
  }
  uint64_t before = m->slice - 1;
  bool paused_ran_before =
      before > 0 && (m->slices_of_paused[0] == before || m->slices_of_paused[1] == before);
  return paused_ran_before && fresh != NULL && fresh->priority <= first->priority ? fresh : first;
}

bool model_may_resume(model *m, double now, int priority, bool another_goes) {
  const model_task *next = choose(m, now);
  bool had_turn = m->slice_of_last_job == m->slice && m->last_job.priority == priority;
  bool overtakes = next != NULL && next->priority < priority;
  bool has_aged = overtakes && had_turn && m->last_job.time <= next->time;
  m->hurries = now < m->last_input + 1000;
  if (another_goes || model_should_yield(m, now) || (overtakes && !has_aged) ||
      (priority == SW_PRIORITY_IDLE && !had_turn)) {
    return false;
  }
  m->last_ending = SW_ENDING_WAIT;
  return true;
}

sw_task_kind model_kind_to_queue(const model *m, double now) {
  bool paused = model_should_yield(m, now) && m->last_ending == SW_ENDING_WAIT;
  return paused ? SW_PAUSED_JOB : SW_FRESH_JOB;
}

static void note_turn(model *m, const model_task *job, double now) {
  m->fresh_turns = job->kind != SW_PAUSED_JOB ? m->fresh_turns + 1 : 0;
  if (m->fresh_turns == 1) {
    m->chain_end = now + length_now(m);
  }
  m->last_job = *job;
  m->slice_of_last_job = m->slice;
}

static sw_step next_in_last_slice(model *m, double now) {
  const model_task *first = NULL;
  for (const model_task *task = m->tasks; task < m->tasks + m->count; task++) {
    if (task->state == SW_TASK_READY && task->kind == SW_NEW_JOB) {
      first = earlier(first, task);
    }
  }
  if (now >= m->last_slice_end || first == NULL) {
    return (sw_step){now >= m->last_slice_end ? SW_STEP_TIME_UP : SW_STEP_NONE_READY, SW_NO_SLOT};
  }
  double latest_start = m->last_slice_end - m->slice_length;
  m->slice_start = now > latest_start ? latest_start : now;
  m->paint_requested = false;
  writable(m, first)->state = SW_TASK_RUNNING;
  return (sw_step){SW_STEP_RUN_JOB, first->slot};
}

sw_step model_next(model *m, double now) {
  finish_running(m);
  sw_slot promoted = model_promote(m, now);
  if (promoted != SW_NO_SLOT) {
    return (sw_step){SW_STEP_BECAME_READY, promoted};
  }
  if (m->in_last_slice) {
    return next_in_last_slice(m, now);
  }
  if (m->last_ending == SW_ENDING_CONTINUE) {
    return (sw_step){SW_STEP_CONTINUATION, SW_NO_SLOT};
  }
  if (m->last_ending != SW_ENDING_DONE) {
    return (sw_step){SW_STEP_JOB, SW_NO_SLOT};
  }
  model_task *first = writable(m, choose(m, now));
  if (first == NULL) {
    return (sw_step){SW_STEP_NONE_READY, SW_NO_SLOT};
  }
  m->hurries = first->kind != SW_PLAIN_TASK && now < m->last_input + 1000;
  bool overdue = first->time <= now;
  bool cannot_wait = first->kind == SW_PLAIN_TASK && overdue && !m->yield_when_overdue;
  if (model_should_yield(m, now) && !cannot_wait) {
    return (sw_step){m->paint_requested ? SW_STEP_PAINT : SW_STEP_TIME_UP, SW_NO_SLOT};
  }
  if (first->kind == SW_PAUSED_JOB && m->slice_of_settling == m->slice) {
    return (sw_step){SW_STEP_JOB, SW_NO_SLOT};
  }
  if (first->kind == SW_PAUSED_JOB && m->slices_of_paused[0] != m->slice) {
    m->slices_of_paused[1] = m->slices_of_paused[0];
    m->slices_of_paused[0] = m->slice;
  }
  first->state = SW_TASK_RUNNING;
  if (first->kind != SW_PLAIN_TASK) {
    note_turn(m, first, now);
    return (sw_step){SW_STEP_RUN_JOB, first->slot};
  }
  return (sw_step){overdue ? SW_STEP_RUN_OVERDUE : SW_STEP_RUN, first->slot};
}

void model_end_turn(model *m, sw_ending ending, double now) {
  if (ending == SW_ENDING_DONE) {
    return;
  }
  m->last_ending = ending;
  model_task *running = writable(m, model_first(m, SW_TASK_RUNNING));
  if (running == NULL) {
    return;
  }
  running->state = ending == SW_ENDING_CONTINUE ? SW_TASK_READY : SW_TASK_WAITING;
  if (ending == SW_ENDING_PAUSE) {
    model_wake(m, running, SW_PAUSED_JOB, now);
  }
}

void model_end_slice(model *m) {
  finish_running(m);
  m->in_slice = m->in_last_slice = false;
}
