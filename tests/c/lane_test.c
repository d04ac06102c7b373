#include "check.h"
#include "lanes/lane_state.h"

enum {
  FIRST_TRANSITION = 256,
  SECOND_TRANSITION = 512,
  THIRD_TRANSITION = 1024
};

static void each_lane_has_its_timeout_and_priority(void) {
  for (int bit = 0; bit < SW_LANE_COUNT; bit++) {
    sw_lanes lane = 1U << bit;
    double later_timeout = bit <= 21 ? 5000 : 0;
    sw_priority later_priority = bit <= 26 ? SW_PRIORITY_NORMAL : SW_PRIORITY_IDLE;
    CHECK(sw_lane_timeout(lane) == (bit <= 3 || bit == 6 ? 250 : later_timeout));
    CHECK(sw_lanes_task_priority(lane) == (bit <= 3 ? SW_PRIORITY_USER_BLOCKING : later_priority));
  }
}

static void a_priority_maps_to_an_event_priority(void) {
  const sw_lanes expected[] = {2, 8, 32, 32, SW_LANE_IDLE};
  for (sw_priority priority = SW_PRIORITY_IMMEDIATE; priority <= SW_PRIORITY_IDLE; priority++) {
    sw_lanes lane = sw_lane_of_priority(priority);
    CHECK(lane == expected[priority - 1]);
    CHECK(sw_lanes_event_priority(lane | SW_LANE_OFFSCREEN) == lane);
  }
}

static void groups(void) {
  CHECK(sw_lanes_group(0x7F) == 42);
  CHECK(sw_lanes_group(SW_LANES_TRANSITION) == FIRST_TRANSITION);
  CHECK(sw_lanes_group(~0U << 18 & 0x7FFFFFFF) == SW_LANES_TRANSITION_DEFERRED);
  CHECK(sw_lanes_group(SW_LANES_RETRY | SW_LANE_IDLE) == SW_LANES_RETRY);
  CHECK(sw_lanes_group(SW_LANE_DEFERRED) == 0);
}

static void transition_lanes_go_round(void) {
  sw_lanes lane = 0;
  for (int claim = 0; claim < 25; claim++) {
    lane = sw_lane_after(lane, SW_LANES_TRANSITION_UPDATE);
    CHECK(lane == 256U << (claim % 10));
  }
}

static void a_suspended_lane_is_prerendered_once_and_holds_back_idle_work(void) {
  sw_lane_state state = {0};
  sw_lane_state_update(&state, FIRST_TRANSITION);
  sw_lane_state_suspend(&state, FIRST_TRANSITION, false);
  CHECK(sw_lanes_next(&state.sets, 0) == FIRST_TRANSITION);
  CHECK(sw_lanes_prerendering(&state.sets, FIRST_TRANSITION));

  sw_lane_state_suspend(&state, FIRST_TRANSITION, true);
  sw_lane_state_update(&state, SW_LANE_IDLE);
  CHECK(sw_lanes_next(&state.sets, 0) == 0);

  sw_lane_state_ping(&state, FIRST_TRANSITION);
  CHECK(sw_lanes_next(&state.sets, 0) == FIRST_TRANSITION);
  CHECK(!sw_lanes_prerendering(&state.sets, FIRST_TRANSITION));
}

static void a_deadline_runs_only_while_the_lane_could_render(void) {
  sw_lane_state state = {0};
  sw_lane_state_update(&state, FIRST_TRANSITION);
  sw_lane_state_update(&state, SW_LANE_IDLE);
  sw_lane_state_check_deadlines(&state, 0);
  sw_lane_state_suspend(&state, FIRST_TRANSITION, true);
  sw_lane_state_check_deadlines(&state, 6000);
  sw_lane_state_ping(&state, FIRST_TRANSITION);
  sw_lane_state_check_deadlines(&state, 20000);
  sw_lane_state_check_deadlines(&state, 24999);
  CHECK(state.expired == 0);
  sw_lane_state_check_deadlines(&state, 25000);
  CHECK(state.expired == FIRST_TRANSITION);
  sw_lane_state_commit(&state, SW_LANE_IDLE);
  CHECK(state.expired == 0);
}

static void entanglement_spreads_and_ends_with_a_commit(void) {
  sw_lane_state state = {.sets.pending = FIRST_TRANSITION | SECOND_TRANSITION | THIRD_TRANSITION};
  sw_lane_state_entangle(&state, FIRST_TRANSITION | SECOND_TRANSITION);
  sw_lane_state_entangle(&state, SECOND_TRANSITION | THIRD_TRANSITION);
  CHECK(sw_lane_state_with_entangled(&state, FIRST_TRANSITION) == state.sets.pending);
  sw_lane_state_commit(&state, 0);
  CHECK(sw_lane_state_with_entangled(&state, FIRST_TRANSITION) == FIRST_TRANSITION);
}

int main(void) {
  RUN(each_lane_has_its_timeout_and_priority);
  RUN(a_priority_maps_to_an_event_priority);
  RUN(groups);
  RUN(transition_lanes_go_round);
  RUN(a_suspended_lane_is_prerendered_once_and_holds_back_idle_work);
  RUN(a_deadline_runs_only_while_the_lane_could_render);
  RUN(entanglement_spreads_and_ends_with_a_commit);
  return 0;
}
