#include "lane.h"

sw_lanes sw_lanes_group(sw_lanes lanes) {
  if (lanes & SW_LANES_BATCHED) {
    return lanes & SW_LANES_BATCHED;
  }
  sw_lanes top = sw_lanes_top(lanes);
  if (top & SW_LANES_TRANSITION_DEFERRED) {
    return lanes & SW_LANES_TRANSITION_DEFERRED;
  }
  if (top & SW_LANES_RETRY) {
    return lanes & SW_LANES_RETRY;
  }
  /* The last bit only marks other lanes as deferred; it has no work of its own. */
  return top == SW_LANE_DEFERRED ? 0 : top;
}

static sw_lanes best_group(const sw_lane_sets *sets) {
  /* Idle work waits even for other work that is suspended. */
  sw_lanes non_idle = sets->pending & SW_LANES_NON_IDLE;
  sw_lanes candidates = non_idle ? non_idle : sets->pending;

  sw_lanes untried = candidates & ~sets->suspended;
  if (untried) {
    return sw_lanes_group(untried);
  }
  /* Among idle lanes React does not check that a pinged lane is pending. */
  sw_lanes pinged = non_idle ? sets->pinged & non_idle : sets->pinged;
  return sw_lanes_group(pinged ? pinged : candidates & ~sets->warm);
}

static bool interrupts(sw_lanes candidates, sw_lanes rendering) {
  sw_lanes candidate = sw_lanes_top(candidates);
  sw_lanes current = sw_lanes_top(rendering);
  /* A default update is not an answer to input, so a transition may finish first. */
  if (candidate == SW_LANE_DEFAULT && (current & SW_LANES_TRANSITION)) {
    return false;
  }
  return candidate < current;
}

sw_lanes sw_lanes_next(const sw_lane_sets *sets, sw_lanes rendering) {
  sw_lanes best = sets->pending ? best_group(sets) : 0;
  bool can_go_on = rendering != 0 && (rendering & sets->suspended) == 0;
  if (best != 0 && can_go_on && !interrupts(best, rendering)) {
    return rendering;
  }
  return best;
}

sw_lanes sw_lanes_unblocked(const sw_lane_sets *sets) {
  return sets->pending & (~sets->suspended | sets->pinged);
}

bool sw_lanes_prerendering(const sw_lane_sets *sets, sw_lanes lanes) {
  return (lanes & sw_lanes_unblocked(sets)) == 0;
}

double sw_lane_timeout(sw_lanes lane) {
  if (lane <= SW_LANE_CONTINUOUS || lane == SW_LANE_GESTURE) {
    return 250;
  }
  return lane < sw_lanes_top(SW_LANES_RETRY) ? 5000 : 0;
}

sw_lanes sw_lane_after(sw_lanes lane, sw_lanes range) {
  sw_lanes following = (lane << 1U) & range;
  return following ? following : sw_lanes_top(range);
}

sw_lanes sw_lanes_event_priority(sw_lanes lanes) {
  sw_lanes top = sw_lanes_top(lanes);
  if (top <= SW_LANE_SYNC) {
    return SW_LANE_SYNC;
  }
  if (top <= SW_LANE_CONTINUOUS) {
    return SW_LANE_CONTINUOUS;
  }
  return (top & SW_LANES_NON_IDLE) ? SW_LANE_DEFAULT : SW_LANE_IDLE;
}

sw_priority sw_lanes_task_priority(sw_lanes lanes) {
  switch (sw_lanes_event_priority(lanes)) {
  case SW_LANE_DEFAULT:
    return SW_PRIORITY_NORMAL;
  case SW_LANE_IDLE:
    return SW_PRIORITY_IDLE;
  default:
    /* Sync lanes get a task only to prerender, which must be able to yield: not Immediate. */
    return SW_PRIORITY_USER_BLOCKING;
  }
}

sw_lanes sw_lane_of_priority(sw_priority priority) {
  switch (priority) {
  case SW_PRIORITY_IMMEDIATE:
    return SW_LANE_SYNC;
  case SW_PRIORITY_USER_BLOCKING:
    return SW_LANE_CONTINUOUS;
  case SW_PRIORITY_IDLE:
    return SW_LANE_IDLE;
  default:
    return SW_LANE_DEFAULT;
  }
}
