#include "render.h"

static bool may_slice(const sw_lane_state *state, sw_lanes lanes, bool force_sync) {
  /* A prerender shows nothing, so it is never worth blocking for. */
  if (sw_lanes_prerendering(&state->sets, lanes)) {
    return true;
  }
  return !force_sync && (lanes & (SW_LANES_BLOCKING | state->expired)) == 0;
}

bool sw_render_begin(sw_roots *roots, sw_root_id id, sw_lanes lanes, bool force_sync) {
  sw_render *render = &roots->render;
  const sw_root *root = sw_root_at(roots, id);
  render->sliced = may_slice(&root->lane_state, lanes, force_sync);
  if (render->root == id && render->lanes == lanes) {
    return true;
  }

  sw_walk_drop(&render->walk, &roots->nodes);
  sw_walk_start(&render->walk, root->top, sw_lane_state_with_entangled(&root->lane_state, lanes));
  render->root = id;
  render->lanes = lanes;
  render->updated = 0;
  render->pinged = 0;
  render->suspended = false;
  render->partial = false;
  return false;
}

void sw_render_hold_update(sw_roots *roots, sw_node_id node, sw_lanes lane) {
  sw_render *render = &roots->render;
  sw_walk_hold(&render->walk, &roots->nodes, node, lane);
  render->updated |= lane;
  /* A render that cannot commit must not keep the new update waiting. */
  if (render->suspended) {
    sw_render_mark_suspended(roots, false);
  }
}

void sw_render_suspend_node(sw_roots *roots) {
  sw_render *render = &roots->render;
  render->suspended = true;
  sw_walk_leave(&render->walk, &roots->nodes);
  /* Other updates are known to be waiting, and one of them may do without the data. */
  if ((render->walk.passed_over | render->updated) & SW_LANES_NON_IDLE) {
    sw_render_mark_suspended(roots, false);
  }
}

void sw_render_mark_suspended(sw_roots *roots, bool warm) {
  const sw_render *render = &roots->render;
  sw_lane_state *state = &sw_root_at(roots, render->root)->lane_state;
  sw_lanes lanes = sw_lane_state_with_entangled(state, render->lanes);
  sw_lane_state_suspend(state, lanes & ~(render->updated | render->pinged), warm);
}

void sw_render_discard(sw_roots *roots) {
  sw_walk_drop(&roots->render.walk, &roots->nodes);
  roots->render.root = 0;
  roots->needs_discard = true;
}

void sw_render_commit(sw_roots *roots) {
  sw_root *root = sw_root_at(roots, roots->render.root);
  sw_lane_state_commit(&root->lane_state, sw_walk_commit(&roots->render.walk, &roots->nodes));
  /* Emptied without a cancel: what remains gets a new task, with a deadline of its own. */
  root->slot = (sw_task_slot){0};
  roots->render.root = 0;
}
