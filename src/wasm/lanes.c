/* The lanes module: one root scheduler. The contracts are in the headers of src/lanes. */
#include "arena.h"
#include "export.h"
#include "lanes/roots.h"
#include "lanes/schedule.h"
#include "lanes/work.h"

static sw_roots roots;
static sw_lanes decided_lanes;

SW_EXPORT(init) void init(bool reports_visits) {
  sw_roots_init(&roots, sw_wasm_arena());
  roots.reports_visits = reports_visits;
}

/* Lanes. */

SW_EXPORT(nextLanes)
sw_lanes next_lanes(sw_lanes pending, sw_lanes suspended, sw_lanes pinged, sw_lanes warm,
                    sw_lanes rendering) {
  return sw_lanes_next(&(sw_lane_sets){pending, suspended, pinged, warm}, rendering);
}

SW_EXPORT(chooseLane) sw_lanes choose_lane(sw_scope scope, sw_event event, sw_priority priority) {
  return sw_roots_choose_lane(&roots, scope, event, priority);
}

/* Roots and their trees. */

SW_EXPORT(createRoot) sw_root_id create_root(sw_timing timing) {
  return sw_roots_create(&roots, timing);
}

SW_EXPORT(freeRoot) void free_root(sw_root_id root) {
  sw_roots_free(&roots, root);
}

SW_EXPORT(top) sw_node_id top(sw_root_id root) {
  return sw_root_at(&roots, root)->top;
}

SW_EXPORT(addNode) sw_node_id add_node(sw_node_id parent) {
  return sw_tree_add(&roots.nodes, parent);
}

SW_EXPORT(removeNode) void remove_node(sw_root_id root, sw_node_id node) {
  sw_roots_remove_node(&roots, root, node);
}

SW_EXPORT(nextNode) sw_node_id next_node(sw_node_id node, sw_node_id within) {
  return sw_tree_next(&roots.nodes, node, within);
}

SW_EXPORT(update) bool update(sw_root_id root, sw_node_id node, sw_lanes lane) {
  return sw_roots_update(&roots, root, node, lane);
}

SW_EXPORT(ping) void ping(sw_root_id root, sw_lanes lanes) {
  sw_roots_ping(&roots, root, lanes);
}

/* Runs and their steps. */

SW_EXPORT(beginTask) bool begin_task(sw_root_id root, bool overdue) {
  return sw_work_begin_task(&roots, root, overdue);
}

SW_EXPORT(beginPass) bool begin_pass(bool eager) {
  return sw_work_begin_pass(&roots, eager);
}

SW_EXPORT(beginFlush) bool begin_flush(void) {
  return sw_work_begin_flush(&roots);
}

SW_EXPORT(next) sw_work_step next(void) {
  return sw_work_next(&roots);
}

SW_EXPORT(nextFollowUp) sw_work_step next_follow_up(void) {
  return sw_work_next_follow_up(&roots);
}

SW_EXPORT(stepFailed) void step_failed(sw_work_step step) {
  sw_work_step_failed(&roots, step);
}

SW_EXPORT(stepRoot) sw_root_id step_root(void) {
  return roots.step_root;
}

SW_EXPORT(stepNode) sw_node_id step_node(void) {
  return roots.step_node;
}

SW_EXPORT(pause) void pause_render(void) {
  sw_work_pause(&roots);
}

SW_EXPORT(report) void report(sw_node_outcome outcome) {
  sw_work_report(&roots, outcome);
}

/* The latest render. */

SW_EXPORT(renderLanes) sw_lanes render_lanes(void) {
  return roots.render.lanes;
}

SW_EXPORT(appliedLanes) sw_lanes applied_lanes(void) {
  return roots.render.walk.lanes;
}

SW_EXPORT(renderIsSliced) bool render_is_sliced(void) {
  return roots.render.sliced;
}

/* Decides for the step's root. schedule.h gives the form of the answer. */

SW_EXPORT(decide) uint32_t decide(double now) {
  sw_decision decision = sw_schedule_decide(&roots, roots.step_root, now);
  uint32_t priority = sw_lanes_task_priority(decision.lanes);
  decided_lanes = decision.lanes;
  return roots.step_root << SW_DECISION_ROOT_SHIFT | priority << SW_DECISION_PRIORITY_SHIFT |
         (decision.cancels ? SW_DECISION_CANCELS : 0) | decision.verdict;
}

SW_EXPORT(decidedLanes) sw_lanes lanes_of_decision(void) {
  return decided_lanes;
}

/* The lanes of a root and of a node. */

SW_EXPORT(pendingLanes) sw_lanes pending_lanes(sw_root_id root) {
  return sw_root_at(&roots, root)->lane_state.sets.pending;
}

SW_EXPORT(expiredLanes) sw_lanes expired_lanes(sw_root_id root) {
  return sw_root_at(&roots, root)->lane_state.expired;
}

SW_EXPORT(slotLane) sw_lanes slot_lane(sw_root_id root) {
  return sw_root_at(&roots, root)->slot.lane;
}

SW_EXPORT(slotIsFull) bool slot_is_full(sw_root_id root) {
  return sw_root_at(&roots, root)->slot.task != 0;
}

SW_EXPORT(nodeLanes) sw_lanes node_lanes(sw_node_id id) {
  const sw_node *node = sw_node_at(&roots.nodes, id);
  return node->lanes | node->held_lanes;
}

SW_EXPORT(childLanes) sw_lanes child_lanes(sw_node_id id) {
  const sw_node *node = sw_node_at(&roots.nodes, id);
  return node->child_lanes | node->held_child_lanes;
}
