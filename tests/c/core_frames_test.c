/* When the core has a slice wait for a frame, and what input changes. */
#include "core_fixture.h"

static bool asks(sw_request expected) {
  return sw_core_request(&core) == expected;
}

/* Queues a job at time 0, and takes the requests for its frame and its slice. */
static sw_slot start_job(void) {
  core.keep_frames = SW_KEEP_FRAMES_JOBS;
  core.frames.rationed_until = 1000;
  sw_slot job = sw_core_schedule_as(&core, SW_FRESH_JOB, SW_PRIORITY_NORMAL, 0, 0);
  CHECK(asks(SW_REQUEST_FRAME) && asks(SW_REQUEST_SLICE));
  return job;
}

static void work(sw_slot job, double from, double to) {
  begin(from);
  CHECK(next_is(from, SW_STEP_RUN_JOB, job));
  sw_core_end_turn(&core, SW_ENDING_PAUSE, to);
  CHECK(ends(to, SW_STEP_JOB));
}

static bool waits_until(double now, double end) {
  return asks(SW_REQUEST_SET_TIMER) && sw_core_timer_delay(&core, now) == end - now &&
         asks(SW_REQUEST_NOTHING);
}

static void frame_comes(double began, double now) {
  sw_core_frame_came(&core, began, now);
  CHECK(asks(SW_REQUEST_FRAME) && asks(SW_REQUEST_SLICE));
}

static void a_slice_waits_once_the_frame_is_due(void) {
  sw_slot job = start_job();
  work(job, 0, 16);
  CHECK(asks(SW_REQUEST_SLICE));
  work(job, 16, 21);
  CHECK(waits_until(21, 71));
  frame_comes(17, 21);
  work(job, 22, 27);
  CHECK(core.frames.last_wait == 1 && asks(SW_REQUEST_SLICE));
}

static void a_missing_frame_is_waited_for_once(void) {
  sw_slot job = start_job();
  work(job, 0, 20);
  CHECK(waits_until(20, 70));
  sw_core_timer_fired(&core);
  CHECK(sw_core_promote(&core, 70) == SW_NO_SLOT && asks(SW_REQUEST_SLICE));
  work(job, 70, 500);
  CHECK(asks(SW_REQUEST_SLICE));
}

static void an_urgent_task_ends_the_wait(void) {
  work(start_job(), 0, 20);
  CHECK(waits_until(20, 70));
  normal(20, 0);
  CHECK(asks(SW_REQUEST_NOTHING));
  normal(20, 10);
  CHECK(waits_until(20, 30));
  schedule(SW_PRIORITY_USER_BLOCKING, 21, 0);
  CHECK(asks(SW_REQUEST_SLICE));
}

static void a_wait_that_was_interrupted_keeps_its_end(void) {
  sw_slot job = start_job();
  work(job, 0, 20);
  CHECK(waits_until(20, 70));
  work(job, 40, 45);
  CHECK(waits_until(45, 70));
}

static void work_is_owed_the_time_of_costly_frames(void) {
  sw_slot job = start_job();
  work(job, 0, 20);
  CHECK(waits_until(20, 70));
  frame_comes(17, 60);
  work(job, 60, 70);
  CHECK(asks(SW_REQUEST_SLICE));
  sw_core_frame_came(&core, 67, 110); /* unasked, while 22 of 32 ms are still owed */
  CHECK(asks(SW_REQUEST_FRAME));
  work(job, 110, 163);
  CHECK(asks(SW_REQUEST_SLICE));
  work(job, 163, 164);
  CHECK(waits_until(164, 214));
}

static void the_interval_grows_after_a_wait_that_came_too_soon(void) {
  sw_slot job = start_job();
  work(job, 0, 17);
  CHECK(waits_until(17, 67));
  frame_comes(1e9, 33); /* on another clock */
  work(job, 33, 53);
  CHECK(asks(SW_REQUEST_SLICE));
}

static void plain_tasks_keep_frames_only_when_all_work_does(void) {
  core.keep_frames = SW_KEEP_FRAMES_ALL;
  CHECK(asks(SW_REQUEST_NOTHING));
  sw_slot task = normal(0, 0);
  CHECK(asks(SW_REQUEST_FRAME));
  core.keep_frames = SW_KEEP_FRAMES_JOBS;
  sw_core_frame_came(&core, 16, 16);
  CHECK(asks(SW_REQUEST_SLICE));
  sw_core_cancel(&core, task);
}

static void frames_that_come_at_once_let_the_slices_in(void) {
  sw_slot job = start_job();
  sw_core_frame_came(&core, 0, 100);
  CHECK(asks(SW_REQUEST_FRAME));
  sw_core_frame_came(&core, 0, 100);
  CHECK(asks(SW_REQUEST_NOTHING));
  work(job, 100, 105);
  CHECK(asks(SW_REQUEST_FRAME));
}

/* Starts a job in a browser that has yet to show whether it rations frames. */
static sw_slot start_probed_job(void) {
  sw_slot job = start_job();
  core.frames.rationed_until = 0;
  return job;
}

static void frames_that_pass_slices_end_the_requests_until_a_scroll(void) {
  sw_slot job = start_probed_job();
  double time = 0;
  for (int frame = 0; frame < 16; frame++) {
    work(job, time, time + 17);
    time += 17;
    CHECK(asks(SW_REQUEST_SLICE));
    sw_core_frame_came(&core, time, time);
    CHECK(asks(frame < 15 ? SW_REQUEST_FRAME : SW_REQUEST_NOTHING));
  }
  sw_core_input_came(&core, true, time);
  CHECK(asks(SW_REQUEST_FRAME));
}

static void three_late_frames_show_rationing(void) {
  sw_slot job = start_probed_job();
  double time = 0;
  for (int frame = 0; frame < 3; frame++) {
    work(job, time, time + 21);
    CHECK(asks(SW_REQUEST_SLICE));
    work(job, time + 21, time + 22);
    CHECK(waits_until(time + 22, time + 72));
    time += 16;
    frame_comes(time, time);
  }
  work(job, time, time + 17);
  CHECK(waits_until(time + 17, time + 67));
}

static void only_jobs_get_short_slices_after_a_key(void) {
  CHECK(!sw_core_has_long_work(&core));
  sw_slot task = normal(0, 0);
  sw_slot job = sw_core_schedule_as(&core, SW_FRESH_JOB, SW_PRIORITY_NORMAL, 0, 0);
  CHECK(sw_core_has_long_work(&core));
  sw_core_input_came(&core, false, 0);
  begin(0);
  CHECK(next_is(0, SW_STEP_RUN, task) && !sw_core_should_yield(&core, 4));
  CHECK(ends(1, SW_STEP_TIME_UP));
  begin(999);
  CHECK(next_is(999, SW_STEP_RUN_JOB, job) && sw_core_should_yield(&core, 1000));
  CHECK(sw_core_may_resume(&core, 1000, SW_PRIORITY_NORMAL, false));
}

int main(void) {
  RUN_ON_FRESH_CORE(frames_that_pass_slices_end_the_requests_until_a_scroll);
  RUN_ON_FRESH_CORE(three_late_frames_show_rationing);
  RUN_ON_FRESH_CORE(only_jobs_get_short_slices_after_a_key);
  RUN_ON_FRESH_CORE(frames_that_come_at_once_let_the_slices_in);
  RUN_ON_FRESH_CORE(a_slice_waits_once_the_frame_is_due);
  RUN_ON_FRESH_CORE(a_missing_frame_is_waited_for_once);
  RUN_ON_FRESH_CORE(an_urgent_task_ends_the_wait);
  RUN_ON_FRESH_CORE(a_wait_that_was_interrupted_keeps_its_end);
  RUN_ON_FRESH_CORE(work_is_owed_the_time_of_costly_frames);
  RUN_ON_FRESH_CORE(the_interval_grows_after_a_wait_that_came_too_soon);
  RUN_ON_FRESH_CORE(plain_tasks_keep_frames_only_when_all_work_does);
  return 0;
}
