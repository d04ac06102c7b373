/* The rules for jobs. */
#include "core_fixture.h"

static sw_slot job(sw_priority priority, double now, double delay) {
  sw_slot slot = sw_core_schedule_as(&core, SW_FRESH_JOB, priority, now, delay);
  CHECK(slot != SW_NO_SLOT);
  return slot;
}

static bool runs_job(double now, sw_slot slot) {
  return next_is(now, SW_STEP_RUN_JOB, slot);
}

/* A slice of 5 ms that this job has to itself. */
static void takes_slice(double now, sw_slot slot, sw_ending ending) {
  begin(now);
  CHECK(runs_job(now, slot));
  sw_core_end_turn(&core, ending, now + 5);
  CHECK(ends(now + 5, SW_STEP_JOB));
}

static double deadline_of(sw_slot slot) {
  return core.queues.pool.tasks[slot].sort_index;
}

static void an_overdue_job_waits_for_the_next_slice(void) {
  sw_slot first = job(SW_PRIORITY_IMMEDIATE, 0, 0);
  job(SW_PRIORITY_IMMEDIATE, 0, 0);
  begin(0);
  CHECK(runs_job(0, first));
  sw_core_end_turn(&core, SW_ENDING_DONE, 5);
  CHECK(ends(5, SW_STEP_TIME_UP));
}

static void a_pause_gives_a_later_deadline_and_keeps_the_slot(void) {
  sw_slot paused = job(SW_PRIORITY_NORMAL, 0, 0);
  takes_slice(0, paused, SW_ENDING_PAUSE);
  CHECK(deadline_of(paused) == 7505);
  CHECK(sw_core_request(&core) == SW_REQUEST_SLICE);
  sw_slot fresh = normal(100, 0);
  begin(100);
  CHECK(runs(100, fresh));
  CHECK(runs_job(100, paused));
}

static void a_plain_task_that_pauses_is_a_job(void) {
  sw_slot slot = schedule(SW_PRIORITY_IMMEDIATE, 0, 0);
  begin(0);
  CHECK(next_is(0, SW_STEP_RUN_OVERDUE, slot));
  sw_core_end_turn(&core, SW_ENDING_PAUSE, 5);
  CHECK(ends(5, SW_STEP_JOB));
  CHECK(deadline_of(slot) == 4);
  takes_slice(5, slot, SW_ENDING_PAUSE);
}

static void paused_jobs_take_turns_while_the_clock_stands_still(void) {
  sw_slot slots[] = {job(SW_PRIORITY_LOW, 0, 0), job(SW_PRIORITY_LOW, 0, 0)};
  for (int turn = 0; turn < 6; turn++) {
    takes_slice(0, slots[turn % 2], SW_ENDING_PAUSE);
  }
}

static void aged_jobs_share_the_slices_with_fresh_work(void) {
  sw_slot first = job(SW_PRIORITY_NORMAL, 0, 0);
  sw_slot second = job(SW_PRIORITY_NORMAL, 0, 0);
  takes_slice(0, first, SW_ENDING_PAUSE);
  takes_slice(5, second, SW_ENDING_PAUSE);
  sw_slot less_urgent = schedule(SW_PRIORITY_LOW, 9000, 0);
  takes_slice(9000, first, SW_ENDING_PAUSE);
  sw_core_cancel(&core, less_urgent);

  sw_slot fresh = normal(9005, 0);
  normal(9005, 0);
  begin(9005);
  CHECK(runs(9005, fresh));
  CHECK(ends(9010, SW_STEP_TIME_UP));
  takes_slice(9010, second, SW_ENDING_PAUSE);
}

static void no_paused_job_starts_after_a_job_has_settled(void) {
  sw_slot paused = job(SW_PRIORITY_NORMAL, 0, 0);
  takes_slice(0, paused, SW_ENDING_PAUSE);
  sw_slot first = job(SW_PRIORITY_NORMAL, 5, 0);
  sw_slot second = job(SW_PRIORITY_NORMAL, 5, 0);
  begin(5);
  CHECK(runs_job(5, first));
  CHECK(runs_job(5, second));
  CHECK(ends(5, SW_STEP_JOB));
  takes_slice(5, paused, SW_ENDING_PAUSE);
}

static void a_waiting_job_is_off_the_queue_until_it_is_woken(void) {
  sw_slot slot = job(SW_PRIORITY_NORMAL, 0, 0);
  takes_slice(0, slot, SW_ENDING_WAIT);
  CHECK(sw_core_pending(&core) == 0 && sw_core_request(&core) == SW_REQUEST_NOTHING);
  sw_core_wake(&core, slot, SW_FRESH_JOB, 100);
  sw_core_wake(&core, slot, SW_FRESH_JOB, 200);
  CHECK(sw_core_pending(&core) == 1 && deadline_of(slot) == 5100);
  takes_slice(200, slot, SW_ENDING_WAIT);
  sw_core_cancel(&core, slot);
  CHECK(sw_core_pending(&core) == 0 && core.queues.pool.taken == 0);
}

static void a_job_that_was_cancelled_in_its_turn_stays_cancelled(void) {
  sw_slot slot = job(SW_PRIORITY_NORMAL, 0, 0);
  begin(0);
  CHECK(runs_job(0, slot));
  sw_core_cancel(&core, slot);
  sw_core_end_turn(&core, SW_ENDING_PAUSE, 0);
  CHECK(ends(0, SW_STEP_JOB));
  CHECK(core.queues.pool.taken == 0);
}

static void the_priority_can_change_in_every_state(void) {
  sw_slot waiting = job(SW_PRIORITY_IDLE, 0, 0);
  takes_slice(0, waiting, SW_ENDING_WAIT);
  sw_slot delayed = job(SW_PRIORITY_IDLE, 10, 20);
  sw_slot ready = job(SW_PRIORITY_IDLE, 10, 0);
  sw_slot other = normal(10, 0);

  CHECK(sw_core_set_priority(&core, waiting, SW_PRIORITY_USER_BLOCKING) == waiting);
  CHECK(sw_core_set_priority(&core, delayed, SW_PRIORITY_USER_BLOCKING) == delayed);
  ready = sw_core_set_priority(&core, ready, SW_PRIORITY_USER_BLOCKING);
  CHECK(deadline_of(ready) == 260 && sw_core_pending(&core) == 3);

  sw_core_wake(&core, waiting, SW_FRESH_JOB, 40);
  begin(40);
  CHECK(next_is(40, SW_STEP_BECAME_READY, delayed));
  CHECK(runs_job(40, ready));
  CHECK(runs_job(40, delayed));
  CHECK(runs_job(40, waiting));
  CHECK(sw_core_set_priority(&core, waiting, SW_PRIORITY_LOW) == waiting);
  sw_core_end_turn(&core, SW_ENDING_PAUSE, 45);
  CHECK(ends(45, SW_STEP_JOB));
  CHECK(deadline_of(waiting) == 15045);
  begin(45);
  CHECK(runs(45, other));
}

static void without_memory_a_priority_stays(void) {
  sw_slot slot = job(SW_PRIORITY_LOW, 0, 0);
  memory.refuses_all = true;
  while (sw_core_schedule(&core, SW_PRIORITY_IDLE, 0, 0) != SW_NO_SLOT) {
  }
  CHECK(sw_core_set_priority(&core, slot, SW_PRIORITY_NORMAL) == SW_NO_SLOT);
  CHECK(deadline_of(slot) == 10000);
  takes_slice(0, slot, SW_ENDING_PAUSE);
}

static void paused_and_waiting_jobs_outlive_sweeps_and_growth(void) {
  sw_slot waiting = job(SW_PRIORITY_NORMAL, 0, 0);
  sw_slot paused = job(SW_PRIORITY_NORMAL, 0, 0);
  takes_slice(0, waiting, SW_ENDING_WAIT);
  takes_slice(5, paused, SW_ENDING_PAUSE);
  for (int i = 0; i < 1000; i++) {
    paused = sw_core_set_priority(&core, paused, SW_PRIORITY_NORMAL);
  }
  CHECK(core.queues.pool.capacity < 100);
  for (int i = 0; i < 1000; i++) {
    schedule(SW_PRIORITY_IDLE, 10, 0);
  }
  takes_slice(10, paused, SW_ENDING_PAUSE);
  sw_core_wake(&core, waiting, SW_FRESH_JOB, 15);
  takes_slice(15, waiting, SW_ENDING_WAIT);
}

static bool may_resume(double now, sw_priority priority) {
  return sw_core_may_resume(&core, now, priority, false);
}

static void async_code_goes_on_alone_and_only_while_there_is_time(void) {
  sw_slot slot = job(SW_PRIORITY_NORMAL, 0, 0);
  takes_slice(0, slot, SW_ENDING_PAUSE);
  CHECK(!may_resume(5, SW_PRIORITY_NORMAL) && sw_core_kind_to_queue(&core, 5) == SW_FRESH_JOB);
  takes_slice(10, slot, SW_ENDING_WAIT);
  CHECK(may_resume(14, SW_PRIORITY_NORMAL));
  CHECK(!sw_core_may_resume(&core, 14, SW_PRIORITY_NORMAL, true));
  CHECK(sw_core_kind_to_queue(&core, 14) == SW_FRESH_JOB);
  CHECK(!may_resume(15, SW_PRIORITY_NORMAL) && sw_core_kind_to_queue(&core, 15) == SW_PAUSED_JOB);
}

static void async_code_that_uses_up_any_slice_counts_as_paused(void) {
  begin(0);
  CHECK(ends(0, SW_STEP_NONE_READY));
  CHECK(may_resume(1, SW_PRIORITY_LOW));
  CHECK(sw_core_kind_to_queue(&core, 5) == SW_PAUSED_JOB);
}

static void async_code_overtakes_urgent_work_only_once_it_has_aged(void) {
  sw_slot slot = job(SW_PRIORITY_NORMAL, 0, 0);
  takes_slice(0, slot, SW_ENDING_WAIT);
  sw_slot urgent = job(SW_PRIORITY_USER_BLOCKING, 1, 0);
  CHECK(!may_resume(1, SW_PRIORITY_NORMAL) && may_resume(1, SW_PRIORITY_USER_BLOCKING));

  sw_core_wake(&core, slot, SW_FRESH_JOB, 1);
  takes_slice(6000, urgent, SW_ENDING_PAUSE);
  takes_slice(6005, slot, SW_ENDING_WAIT);
  CHECK(may_resume(6006, SW_PRIORITY_NORMAL) && !may_resume(6006, SW_PRIORITY_LOW));
}

static void idle_code_goes_on_only_after_an_idle_turn(void) {
  takes_slice(0, job(SW_PRIORITY_IDLE, 0, 0), SW_ENDING_WAIT);
  CHECK(may_resume(1, SW_PRIORITY_IDLE));
  begin(2);
  CHECK(ends(2, SW_STEP_NONE_READY));
  CHECK(!may_resume(3, SW_PRIORITY_IDLE));
}

/* A slice in which a fresh job works for 3 ms and is done. */
static void takes_short_slice(double now, sw_slot slot) {
  begin(now);
  CHECK(runs_job(now, slot));
  CHECK(ends(now + 3, SW_STEP_JOB));
}

static void a_chain_of_short_jobs_leaves_a_paused_job_its_share(void) {
  sw_slot paused = job(SW_PRIORITY_NORMAL, 0, 0);
  takes_slice(0, paused, SW_ENDING_PAUSE);
  takes_short_slice(5, job(SW_PRIORITY_NORMAL, 5, 0));
  takes_short_slice(8, job(SW_PRIORITY_NORMAL, 8, 0));

  sw_slot render = normal(11, 0);
  sw_slot link = job(SW_PRIORITY_NORMAL, 11, 0);
  sw_slot urgent = job(SW_PRIORITY_USER_BLOCKING, 11, 0);
  begin(11);
  CHECK(runs_job(11, urgent));
  CHECK(runs(11, render));
  CHECK(ends(11, SW_STEP_JOB));
  takes_slice(11, paused, SW_ENDING_PAUSE);
  takes_short_slice(16, link);
}

static void the_last_slice_runs_only_new_jobs_and_ends_after_50_ms(void) {
  sw_slot plain = normal(0, 0);
  sw_slot woken = job(SW_PRIORITY_NORMAL, 0, 0);
  sw_slot idle = sw_core_schedule_as(&core, SW_NEW_JOB, SW_PRIORITY_IDLE, 0, 0);
  sw_slot low = sw_core_schedule_as(&core, SW_NEW_JOB, SW_PRIORITY_LOW, 0, 0);
  CHECK(sw_core_request(&core) == SW_REQUEST_SLICE);

  CHECK(sw_core_begin_last_slice(&core, 0) && !sw_core_begin_last_slice(&core, 0));
  CHECK(runs_job(0, low) && !sw_core_should_yield(&core, 4) && sw_core_should_yield(&core, 5));
  sw_core_end_turn(&core, SW_ENDING_PAUSE, 48);
  CHECK(runs_job(48, idle) && !sw_core_should_yield(&core, 49) && sw_core_should_yield(&core, 50));
  CHECK(ends(50, SW_STEP_TIME_UP) && sw_core_request(&core) == SW_REQUEST_NOTHING);

  CHECK(sw_core_begin_last_slice(&core, 60) && ends(60, SW_STEP_NONE_READY));
  begin(60);
  CHECK(runs(60, plain) && runs_job(60, woken));
}

int main(void) {
  RUN_ON_FRESH_CORE(the_last_slice_runs_only_new_jobs_and_ends_after_50_ms);
  RUN_ON_FRESH_CORE(an_overdue_job_waits_for_the_next_slice);
  RUN_ON_FRESH_CORE(a_pause_gives_a_later_deadline_and_keeps_the_slot);
  RUN_ON_FRESH_CORE(a_plain_task_that_pauses_is_a_job);
  RUN_ON_FRESH_CORE(paused_jobs_take_turns_while_the_clock_stands_still);
  RUN_ON_FRESH_CORE(aged_jobs_share_the_slices_with_fresh_work);
  RUN_ON_FRESH_CORE(no_paused_job_starts_after_a_job_has_settled);
  RUN_ON_FRESH_CORE(a_waiting_job_is_off_the_queue_until_it_is_woken);
  RUN_ON_FRESH_CORE(a_job_that_was_cancelled_in_its_turn_stays_cancelled);
  RUN_ON_FRESH_CORE(the_priority_can_change_in_every_state);
  RUN_ON_FRESH_CORE(without_memory_a_priority_stays);
  RUN_ON_FRESH_CORE(paused_and_waiting_jobs_outlive_sweeps_and_growth);
  RUN_ON_FRESH_CORE(async_code_goes_on_alone_and_only_while_there_is_time);
  RUN_ON_FRESH_CORE(async_code_that_uses_up_any_slice_counts_as_paused);
  RUN_ON_FRESH_CORE(async_code_overtakes_urgent_work_only_once_it_has_aged);
  RUN_ON_FRESH_CORE(idle_code_goes_on_only_after_an_idle_turn);
  RUN_ON_FRESH_CORE(a_chain_of_short_jobs_leaves_a_paused_job_its_share);
  return 0;
}
