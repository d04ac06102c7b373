#include "lane_state.h"

static sw_lanes without_top(sw_lanes lanes) {
  return lanes & (lanes - 1);
}

static int index_of_top(sw_lanes lanes) {
  return __builtin_ctz(lanes);
}

void sw_lane_state_update(sw_lane_state *state, sw_lanes lane) {
  state->sets.pending |= lane;
  /* The update may remove the need for the data. An idle one renders too late for that. */
  if (lane != SW_LANE_IDLE) {
    sw_lane_state_retry(state);
  }
}

void sw_lane_state_retry(sw_lane_state *state) {
  state->sets.suspended = 0;
  state->sets.pinged = 0;
  state->sets.warm = 0;
}

void sw_lane_state_suspend(sw_lane_state *state, sw_lanes lanes, bool warm) {
  state->sets.suspended |= lanes;
  state->sets.pinged &= ~lanes;
  if (warm) {
    state->sets.warm |= lanes;
  }
  /* A lane does not expire while it waits for data. */
  state->timed &= ~lanes;
}

void sw_lane_state_ping(sw_lane_state *state, sw_lanes lanes) {
  state->sets.pinged |= lanes & state->sets.suspended;
  state->sets.warm &= ~lanes;
}

void sw_lane_state_commit(sw_lane_state *state, sw_lanes remaining) {
  for (sw_lanes gone = state->sets.pending & ~remaining; gone; gone = without_top(gone)) {
    state->entangled[index_of_top(gone)] = 0;
  }
  state->sets.pending = remaining;
  state->expired &= remaining;
  state->timed &= remaining;
  sw_lane_state_retry(state);
}

void sw_lane_state_entangle(sw_lane_state *state, sw_lanes lanes) {
  for (sw_lanes rest = state->sets.pending | lanes; rest; rest = without_top(rest)) {
    sw_lanes *entangled = &state->entangled[index_of_top(rest)];
    if ((sw_lanes_top(rest) | *entangled) & lanes) {
      *entangled |= lanes;
    }
  }
}

sw_lanes sw_lane_state_with_entangled(const sw_lane_state *state, sw_lanes lanes) {
  sw_lanes all = lanes;
  for (sw_lanes rest = lanes; rest; rest = without_top(rest)) {
    all |= state->entangled[index_of_top(rest)];
  }
  return all;
}

void sw_lane_state_check_deadlines(sw_lane_state *state, double now) {
  sw_lanes unblocked = sw_lanes_unblocked(&state->sets);
  for (sw_lanes rest = state->sets.pending; rest; rest = without_top(rest)) {
    sw_lanes lane = sw_lanes_top(rest);
    double *deadline = &state->deadlines[index_of_top(rest)];
    double timeout = sw_lane_timeout(lane);
    if (state->timed & lane) {
      if (*deadline <= now) {
        state->expired |= lane;
      }
    } else if ((unblocked & lane) && timeout > 0) {
      *deadline = now + timeout;
      state->timed |= lane;
    }
  }
}
