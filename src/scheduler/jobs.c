#include "jobs.h"

sw_slot sw_jobs_choose(const sw_job_turns *turns, sw_queues *queues) {
  sw_slot fresh = sw_queues_first_ready(queues);
  sw_slot paused = sw_queues_first_in(queues, &queues->paused);
  if (fresh == SW_NO_SLOT || paused == SW_NO_SLOT) {
    return fresh | paused;
  }
  const sw_task *tasks = queues->pool.tasks;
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
