#include "model.h"

#include <string.h>

static bool comes_before(const model_task *a, const model_task *b) {
  if (a->delayed != b->delayed) {
    return b->delayed;
  }
  double a_time = a->delayed ? a->start : a->deadline;
  double b_time = b->delayed ? b->start : b->deadline;
  return a_time == b_time ? a->id < b->id : a_time < b_time;
}

static void insert(model *m, model_task task) {
  uint32_t at = m->count++;
  for (; at > 0 && comes_before(&task, &m->tasks[at - 1]); at--) {
    m->tasks[at] = m->tasks[at - 1];
  }
  m->tasks[at] = task;
}

static model_task take(model *m, const model_task *entry) {
  model_task task = *entry;
  size_t at = (size_t)(entry - m->tasks);
  m->count--;
  memmove(&m->tasks[at], &m->tasks[at + 1], (m->count - at) * sizeof task);
  return task;
}

const model_task *model_first(const model *m, bool delayed) {
  for (uint32_t i = 0; i < m->count; i++) {
    if (m->tasks[i].delayed == delayed) {
      return &m->tasks[i];
    }
  }
  return NULL;
}

void model_schedule(model *m, sw_slot slot, int priority, double now, double delay) {
  static const double timeouts[] = {-1, 250, 5000, 10000, 1073741823};
  double timeout = priority >= 1 && priority <= 5 ? timeouts[priority - 1] : 5000;
  double start = delay > 0 ? now + delay : now;
  insert(m, (model_task){slot, ++m->last_id, start > now, start, start + timeout});
}

void model_cancel(model *m, sw_slot slot) {
  if (slot == m->running.slot) {
    m->running.slot = SW_NO_SLOT;
    return;
  }
  const model_task *entry = m->tasks;
  while (entry->slot != slot) {
    entry++;
  }
  take(m, entry);
}

uint32_t model_pending(const model *m) {
  return m->count + (m->running.slot != SW_NO_SLOT);
}

sw_slot model_promote(model *m, double now) {
  const model_task *first = model_first(m, true);
  if (first == NULL || first->start > now) {
    return SW_NO_SLOT;
  }
  model_task task = take(m, first);
  task.delayed = false;
  insert(m, task);
  return task.slot;
}

bool model_begin_slice(model *m, double now) {
  if (m->in_slice) {
    return false;
  }
  m->in_slice = true;
  m->paint_requested = false;
  m->task_continues = false;
  m->slice_start = now;
  return true;
}

bool model_should_yield(const model *m, double now) {
  return m->paint_requested || now - m->slice_start >= m->slice_length;
}

sw_step model_next(model *m, double now) {
  m->running.slot = SW_NO_SLOT;
  sw_slot promoted = model_promote(m, now);
  if (promoted != SW_NO_SLOT) {
    return (sw_step){SW_STEP_BECAME_READY, promoted};
  }
  if (m->task_continues) {
    return (sw_step){SW_STEP_CONTINUATION, SW_NO_SLOT};
  }
  const model_task *first = model_first(m, false);
  if (first == NULL) {
    return (sw_step){SW_STEP_NONE_READY, SW_NO_SLOT};
  }
  bool overdue = first->deadline <= now;
  bool cannot_wait = overdue && !m->yield_when_overdue;
  if (model_should_yield(m, now) && !cannot_wait) {
    return (sw_step){m->paint_requested ? SW_STEP_PAINT : SW_STEP_TIME_UP, SW_NO_SLOT};
  }
  m->running = take(m, first);
  return (sw_step){overdue ? SW_STEP_RUN_OVERDUE : SW_STEP_RUN, m->running.slot};
}

void model_put_back(model *m) {
  if (m->running.slot != SW_NO_SLOT) {
    insert(m, m->running);
    m->running.slot = SW_NO_SLOT;
  }
}

void model_end_slice(model *m) {
  m->running.slot = SW_NO_SLOT;
  m->in_slice = false;
}
