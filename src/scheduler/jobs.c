#include "jobs.h"

void sw_jobs_note_turn(sw_job_turns *turns, const sw_task *job, double a_slice_later) {
  if (!turns->in_chain) {
    turns->chain_end = a_slice_later;
  }
  turns->in_chain = sw_task_is_fresh_job(job);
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
  if (chain_is_long && sw_task_is_fresh_job(&tasks[fresh]) &&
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

sw_slot sw_jobs_take_new(sw_queues *queues) {
  sw_task *tasks = queues->pool.tasks;
  sw_slot skipped = SW_NO_SLOT;
  sw_slot slot;
  while ((slot = sw_queues_first_ready(queues)) != SW_NO_SLOT) {
    sw_ready_pop(&queues->ready, tasks, slot);
    if (tasks[slot].kind == SW_NEW_JOB) {
      break;
    }
    tasks[slot].next = skipped;
    skipped = slot;
  }
  while (skipped != SW_NO_SLOT) {
    sw_slot next = tasks[skipped].next;
    sw_ready_push(&queues->ready, tasks, skipped);
    skipped = next;
  }
  return slot;
}

bool sw_jobs_must_queue(const sw_job_turns *turns, sw_queues *queues, sw_priority priority,
                        double now) {
  bool had_turn = turns->last_priority == priority;
  sw_slot next = sw_jobs_choose(turns, queues, now);
  if (next != SW_NO_SLOT && queues->pool.tasks[next].priority < priority) {
    /* A job that has aged past more urgent work keeps the slice that it was given. */
    return !had_turn || queues->pool.tasks[next].sort_index < turns->last_deadline;
  }
  return !had_turn && priority == SW_PRIORITY_IDLE;
}
