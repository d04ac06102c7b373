/* Deadlines and the work loop. */
#include <math.h>

#include "core_fixture.h"

static void priorities_are_timeouts(void) {
  const double expected[] = {5000, -1, 250, 5000, 10000, 1073741823, 5000};
  for (int priority = 0; priority <= 6; priority++) {
    CHECK(sw_timeout((sw_priority)priority) == expected[priority]);
  }
}

static void the_earliest_deadline_runs_first(void) {
  sw_slot idle = schedule(SW_PRIORITY_IDLE, 0, 0);
  sw_slot ordinary = normal(0, 0);
  sw_slot low = schedule(SW_PRIORITY_LOW, 0, 0);
  sw_slot blocking = schedule(SW_PRIORITY_USER_BLOCKING, 0, 0);
  sw_slot immediate = schedule(SW_PRIORITY_IMMEDIATE, 0, 0);
  begin(0);
  CHECK(next_is(0, SW_STEP_RUN_OVERDUE, immediate));
  CHECK(runs(0, blocking) && runs(0, ordinary) && runs(0, low) && runs(0, idle));
  CHECK(sw_core_pending(&core) == 1);
  CHECK(ends(0, SW_STEP_NONE_READY));
  CHECK(sw_core_pending(&core) == 0);
}

static void an_old_task_overtakes_an_urgent_one(void) {
  sw_slot old = normal(0, 0);
  sw_slot urgent = schedule(SW_PRIORITY_USER_BLOCKING, 4800, 0);
  begin(4800);
  CHECK(runs(4800, old) && runs(4800, urgent));
}

static void an_unknown_priority_counts_as_normal(void) {
  sw_slot first = schedule((sw_priority)6, 0, 0);
  sw_slot second = normal(0, 0);
  sw_slot third = schedule((sw_priority)0, 0, 0);
  begin(0);
  CHECK(runs(0, first) && runs(0, second) && runs(0, third));
}

static void a_slice_ends_after_its_length(void) {
  sw_slot slots[] = {normal(0, 0), normal(0, 0), normal(0, 0)};
  begin(10);
  CHECK(runs(10, slots[0]) && runs(14.9, slots[1]));
  CHECK(!sw_core_should_yield(&core, 14.9) && sw_core_should_yield(&core, 15));
  CHECK(ends(15, SW_STEP_TIME_UP));
  core.slice_length = 20;
  begin(15);
  CHECK(runs(34, slots[2]));
  CHECK(sw_core_should_yield(&core, 35));
}

static void overdue_tasks_ignore_the_slice_unless_told(void) {
  sw_slot first = normal(0, 0);
  normal(0, 0);
  begin(0);
  CHECK(next_is(5000, SW_STEP_RUN_OVERDUE, first));
  core.yield_when_overdue = true;
  CHECK(ends(5000, SW_STEP_TIME_UP));
}

static void a_paint_request_ends_one_slice(void) {
  sw_slot slot = normal(0, 0);
  begin(0);
  sw_core_request_paint(&core);
  CHECK(sw_core_should_yield(&core, 0));
  CHECK(ends(0, SW_STEP_PAINT));
  begin(0);
  CHECK(runs(0, slot));
}

static void a_continuation_ends_the_slice_and_keeps_its_place(void) {
  sw_slot first = normal(0, 0);
  sw_slot second = normal(0, 0);
  begin(0);
  CHECK(runs(0, first));
  sw_core_continue(&core);
  CHECK(ends(0, SW_STEP_CONTINUATION));
  begin(1);
  CHECK(runs(1, first) && runs(1, second));
}

static void a_task_that_threw_is_gone(void) {
  sw_slot thrower = normal(0, 0);
  sw_slot other = normal(0, 0);
  begin(0);
  CHECK(runs(0, thrower));
  sw_core_end_slice(&core);
  CHECK(sw_core_pending(&core) == 1);
  begin(0);
  CHECK(runs(0, other));
}

static void a_host_cannot_re_enter(void) {
  begin(0);
  CHECK(!sw_core_begin_slice(&core, 4));
  CHECK(sw_core_should_yield(&core, 5));
}

static void a_delayed_task_joins_when_its_start_comes(void) {
  sw_slot late = schedule(SW_PRIORITY_USER_BLOCKING, 0, 2);
  sw_slot first = normal(0, 0);
  sw_slot second = normal(0, 0);
  begin(0);
  CHECK(runs(1.9, first));
  CHECK(next_is(2, SW_STEP_BECAME_READY, late));
  CHECK(runs(2, late) && runs(2, second));
}

static void only_a_delay_that_moves_the_start_counts(void) {
  sw_slot slots[] = {normal(1, -5), normal(1, NAN), normal(1, 1e-300)};
  normal(1, INFINITY);
  begin(1);
  CHECK(runs(1, slots[0]) && runs(1, slots[1]) && runs(1, slots[2]));
  CHECK(ends(1e300, SW_STEP_NONE_READY));
}

static void cancelled_tasks_never_run(void) {
  sw_slot ready = normal(0, 0);
  sw_slot delayed = normal(0, 1);
  sw_slot kept = normal(0, 0);
  sw_core_cancel(&core, ready);
  sw_core_cancel(&core, delayed);
  CHECK(sw_core_pending(&core) == 1);
  begin(2);
  CHECK(runs(2, kept));
  CHECK(ends(2, SW_STEP_NONE_READY));
}

static void cancelling_the_running_task_is_final(void) {
  sw_slot slot = normal(0, 0);
  begin(0);
  CHECK(runs(0, slot));
  sw_core_cancel(&core, slot);
  sw_slot heir = normal(0, 0);
  CHECK(heir == slot);
  sw_core_continue(&core);
  CHECK(ends(0, SW_STEP_CONTINUATION));
  begin(0);
  CHECK(runs(0, heir));
  CHECK(ends(0, SW_STEP_NONE_READY));
}

static void a_clock_that_steps_back_keeps_deadline_order(void) {
  sw_slot slots[] = {normal(100, 0), normal(50, 0), normal(75, 0)};
  begin(0);
  CHECK(runs(0, slots[1]) && runs(0, slots[2]) && runs(0, slots[0]));
}

static void ties_keep_their_order_when_ids_wrap(void) {
  enum {
    TIED = 20
  };
  sw_slot slots[TIED];
  core.next_id = UINT32_MAX - TIED / 2;
  sw_slot last = normal(10, 0); /* so that the tied ones pass through both heaps */
  for (int i = 0; i < TIED; i++) {
    slots[i] = normal(0, 1);
  }
  CHECK(core.next_id < TIED);
  for (int i = 0; i < TIED; i++) {
    CHECK(sw_core_promote(&core, 1) == slots[i]);
  }
  begin(1);
  for (int i = 0; i < TIED; i++) {
    CHECK(runs(1, slots[i]));
  }
  CHECK(runs(1, last));
}

int main(void) {
  RUN(priorities_are_timeouts);
  RUN_ON_FRESH_CORE(the_earliest_deadline_runs_first);
  RUN_ON_FRESH_CORE(an_old_task_overtakes_an_urgent_one);
  RUN_ON_FRESH_CORE(an_unknown_priority_counts_as_normal);
  RUN_ON_FRESH_CORE(a_slice_ends_after_its_length);
  RUN_ON_FRESH_CORE(overdue_tasks_ignore_the_slice_unless_told);
  RUN_ON_FRESH_CORE(a_paint_request_ends_one_slice);
  RUN_ON_FRESH_CORE(a_continuation_ends_the_slice_and_keeps_its_place);
  RUN_ON_FRESH_CORE(a_task_that_threw_is_gone);
  RUN_ON_FRESH_CORE(a_host_cannot_re_enter);
  RUN_ON_FRESH_CORE(a_delayed_task_joins_when_its_start_comes);
  RUN_ON_FRESH_CORE(only_a_delay_that_moves_the_start_counts);
  RUN_ON_FRESH_CORE(cancelled_tasks_never_run);
  RUN_ON_FRESH_CORE(cancelling_the_running_task_is_final);
  RUN_ON_FRESH_CORE(a_clock_that_steps_back_keeps_deadline_order);
  RUN_ON_FRESH_CORE(ties_keep_their_order_when_ids_wrap);
  return 0;
}
