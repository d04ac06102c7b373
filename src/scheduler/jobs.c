#include "jobs.h"

void sw_jobs_note_turn(sw_job_turns *turns, const sw_task *job, double a_slice_later) {
  if (!turns->in_chain) {
    turns->chain_end = a_slice_later;
  }
  turns->in_chain = job->kind == SW_FRESH_JOB;
  turns->last_priority = job->priority;
  turns->last_deadline = job->sort_index;
}

sw_slot sw_jobs_choose(const sw_job_turns *turns, sw_queues *queues, double now) {
  sw_slot fresh = sw_queues_first_ready(queues);
  sw_slot paused = sw_queues_first_in(queues, &queues->paused);
  if (fresh == SW_NO_SLOT || paused == SW_NO_SLOT) {
    return fresh | paused;
  }
  const sw_task *tasks = queues->pool.tasks;
  bool chain_is_long = turns->in_chain && now >= turns->chain_end;
  if (chain_is_long && tasks[fresh].kind == SW_FRESH_JOB &&
      tasks[fresh].priority == tasks[paused].priority) {
    return paused;
  }
  bool gives_way = turns->fresh_goes_first && tasks[fresh].priority <= tasks[paused].priority;
  return gives_way || sw_task_precedes(&tasks[fresh], &tasks[paused]) ? fresh : paused;
}

bool sw_jobs_take_paused(sw_job_turns *turns, sw_queues *queues) {
  if (turns->job_settled) {
    return false;
  }
  sw_heap_pop(&queues->paused, queues->pool.tasks);
  turns->paused_job_ran = true;
  return true;
}

bool sw_jobs_must_queue(const sw_job_turns *turns, sw_queues *queues, sw_priority priority) {
  bool had_turn = turns->last_priority == priority;
  sw_slot firsts[] = {sw_queues_first_ready(queues), sw_queues_first_in(queues, &queues->paused)};
  for (int i = 0; i < 2; i++) {
    if (firsts[i] == SW_NO_SLOT) {
      continue;
    }
    const sw_task *first = &queues->pool.tasks[firsts[i]];
    /* A job that has aged past more urgent work keeps the slice that it was given. */
    bool has_aged = had_turn && turns->last_deadline <= first->sort_index;
    if (first->priority < priority && !has_aged) {
      return true;
    }
  }
  return priority == SW_PRIORITY_IDLE && !had_turn;
}
