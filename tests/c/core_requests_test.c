/* What the core asks of its host. */
#include "core_fixture.h"

/* It never asks twice. */
static bool asks(sw_request expected) {
  sw_request first = sw_core_request(&core);
  return first == expected && sw_core_request(&core) == SW_REQUEST_NOTHING;
}

static bool sets_timer(double now, double delay) {
  return asks(SW_REQUEST_SET_TIMER) && sw_core_timer_delay(&core, now) == delay;
}

static void one_slice_is_requested_at_a_time(void) {
  CHECK(asks(SW_REQUEST_NOTHING));
  sw_slot first = normal(0, 0);
  CHECK(asks(SW_REQUEST_SLICE));
  normal(0, 0);
  CHECK(asks(SW_REQUEST_NOTHING));
  begin(0);
  CHECK(runs(0, first));
  CHECK(asks(SW_REQUEST_NOTHING));
  CHECK(ends(5, SW_STEP_TIME_UP));
  CHECK(asks(SW_REQUEST_SLICE));
}

static void the_timer_serves_the_first_delayed_task(void) {
  normal(0, 100);
  CHECK(sets_timer(0, 100));
  normal(0, 200);
  CHECK(asks(SW_REQUEST_NOTHING));
  sw_slot first = normal(10, 20);
  CHECK(sets_timer(10, 20));
  sw_core_timer_fired(&core);
  CHECK(sw_core_promote(&core, 30) == first);
  CHECK(sw_core_promote(&core, 30) == SW_NO_SLOT);
  CHECK(asks(SW_REQUEST_SLICE));
}

static void a_debounce_keeps_its_timer(void) {
  sw_slot slot = normal(0, 100);
  CHECK(sets_timer(0, 100));
  sw_core_cancel(&core, slot);
  CHECK(asks(SW_REQUEST_RELEASE_TIMER));
  normal(40, 100);
  CHECK(asks(SW_REQUEST_HOLD_TIMER));
  sw_core_timer_fired(&core);
  CHECK(sw_core_promote(&core, 100) == SW_NO_SLOT);
  CHECK(sets_timer(100, 40));
}

static void a_timer_that_should_have_fired_is_replaced(void) {
  sw_slot slot = normal(0, 100);
  CHECK(sets_timer(0, 100));
  sw_core_cancel(&core, slot);
  CHECK(asks(SW_REQUEST_RELEASE_TIMER));
  normal(101, 100);
  CHECK(sets_timer(101, 100));
}

static void a_timer_from_before_a_slice_is_replaced(void) {
  sw_slot slot = normal(0, 100);
  CHECK(sets_timer(0, 100));
  sw_core_cancel(&core, slot);
  begin(0);
  CHECK(ends(0, SW_STEP_NONE_READY));
  CHECK(asks(SW_REQUEST_RELEASE_TIMER));
  normal(0, 100);
  CHECK(sets_timer(0, 100));
}

static void a_timer_delay_is_one_that_hosts_accept(void) {
  normal(0, 3e9);
  CHECK(sets_timer(0, INT32_MAX));
  sw_core_timer_fired(&core);
  CHECK(sw_core_promote(&core, INT32_MAX) == SW_NO_SLOT);
  CHECK(sets_timer(INT32_MAX, 3e9 - INT32_MAX));
  CHECK(sw_core_timer_delay(&core, 4e9) == 0);
}

static void a_failed_request_is_made_again(void) {
  normal(0, 100);
  CHECK(sets_timer(0, 100));
  sw_core_request_failed(&core);
  CHECK(sets_timer(0, 100));
  normal(0, 0);
  CHECK(asks(SW_REQUEST_SLICE));
  sw_core_request_failed(&core);
  CHECK(asks(SW_REQUEST_SLICE));
}

int main(void) {
  RUN_ON_FRESH_CORE(one_slice_is_requested_at_a_time);
  RUN_ON_FRESH_CORE(the_timer_serves_the_first_delayed_task);
  RUN_ON_FRESH_CORE(a_debounce_keeps_its_timer);
  RUN_ON_FRESH_CORE(a_timer_that_should_have_fired_is_replaced);
  RUN_ON_FRESH_CORE(a_timer_from_before_a_slice_is_replaced);
  RUN_ON_FRESH_CORE(a_timer_delay_is_one_that_hosts_accept);
  RUN_ON_FRESH_CORE(a_failed_request_is_made_again);
  return 0;
}
