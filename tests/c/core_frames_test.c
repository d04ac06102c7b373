/* When the core has a slice wait for a frame. */
#include "core_fixture.h"

static bool asks(sw_request expected) {
  return sw_core_request(&core) == expected;
}

/* Queues a job at time 0, and takes the requests for its frame and its slice. */
static sw_slot start_job(void) {
  core.keep_frames = SW_KEEP_FRAMES_JOBS;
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

int main(void) {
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
