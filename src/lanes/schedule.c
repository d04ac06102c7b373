#include "schedule.h"

sw_root_id sw_schedule_listed_after(const sw_roots *roots, sw_root_id id) {
  return id ? sw_root_at(roots, id)->next_listed : roots->first_listed;
}

static void join(sw_roots *roots, sw_root_id before, sw_root_id after) {
  if (before) {
    sw_root_at(roots, before)->next_listed = after;
  } else {
    roots->first_listed = after;
  }
  if (after) {
    sw_root_at(roots, after)->previous_listed = before;
  } else {
    roots->last_listed = before;
  }
}

void sw_schedule_unlist(sw_roots *roots, sw_root_id id) {
  sw_root *root = sw_root_at(roots, id);
  if (!root->listed) {
    return;
  }
  root->listed = false;
  join(roots, root->previous_listed, root->next_listed);
  if (roots->run.cursor == id) {
    roots->run.cursor = root->previous_listed;
  }
}

static void request_pass(sw_roots *roots, sw_root_id id) {
  sw_root *root = sw_root_at(roots, id);
  if (!root->listed) {
    root->listed = true;
    join(roots, roots->last_listed, id);
    join(roots, id, 0);
  }
  if (root->lane_state.sets.pending & SW_LANES_SYNC) {
    roots->may_have_sync_work = true;
  }
  if (!roots->pass_queued) {
    roots->pass_queued = true;
    roots->needs_microtask = true;
  }
}

void sw_schedule_request(sw_roots *roots, sw_root_id id) {
  if (sw_root_at(roots, id)->timing == SW_TIMING_REACT_18) {
    roots->needs_decision = id;
  } else {
    request_pass(roots, id);
  }
}

sw_lanes sw_schedule_next_lanes(const sw_roots *roots, sw_root_id id) {
  sw_lanes rendering = roots->render.root == id ? roots->render.lanes : 0;
  return sw_lanes_next(&sw_root_at(roots, id)->lane_state.sets, rendering);
}

bool sw_schedule_is_sync(const sw_root *root, sw_lanes lanes) {
  return (lanes & SW_LANES_SYNC) && !sw_lanes_prerendering(&root->lane_state.sets, lanes);
}

/* Each task gets a number of its own, so that a running task can tell if it was replaced. */
static uint32_t number_task(sw_root *root) {
  root->last_task = root->last_task % UINT32_MAX + 1;
  return root->last_task;
}

sw_decision sw_schedule_decide(sw_roots *roots, sw_root_id id, double now) {
  sw_root *root = sw_root_at(roots, id);
  sw_lane_state_check_deadlines(&root->lane_state, now);
  sw_lanes lanes = sw_schedule_next_lanes(roots, id);
  bool occupied = root->slot.task != 0;

  if (lanes == 0) {
    root->slot = (sw_task_slot){0};
    return (sw_decision){SW_VERDICT_REST, lanes, occupied};
  }
  if (sw_schedule_is_sync(root, lanes)) {
    root->slot = (sw_task_slot){.lane = SW_LANE_SYNC};
    if (root->timing == SW_TIMING_REACT_18) {
      request_pass(roots, id); /* only for the flush at its end */
    }
    return (sw_decision){SW_VERDICT_SYNC, lanes, occupied};
  }
  /* Lanes are compared, not priorities: a new lane gets a task with a new deadline. */
  if (sw_lanes_top(lanes) == root->slot.lane) {
    return (sw_decision){SW_VERDICT_KEEP, lanes, false};
  }
  root->slot = (sw_task_slot){.task = number_task(root), .lane = sw_lanes_top(lanes)};
  return (sw_decision){SW_VERDICT_SCHEDULE, lanes, occupied};
}
