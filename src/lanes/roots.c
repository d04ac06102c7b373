#include "roots.h"

#include "render.h"
#include "schedule.h"
#include "scheduler/invariant.h"

void sw_roots_init(sw_roots *roots, sw_allocator allocator) {
  /* Assigning a struct of this size would call memset, which a freestanding build lacks. */
  unsigned char *bytes = (unsigned char *)roots;
  for (size_t i = 0; i < sizeof *roots; i++) {
    bytes[i] = 0;
  }
  sw_pool_init(&roots->roots, allocator, sizeof(sw_root));
  sw_pool_init(&roots->nodes, allocator, sizeof(sw_node));
}

void sw_roots_destroy(sw_roots *roots) {
  sw_pool_destroy(&roots->roots);
  sw_pool_destroy(&roots->nodes);
}

sw_root_id sw_roots_create(sw_roots *roots, sw_timing timing) {
  sw_root_id id = sw_pool_take(&roots->roots);
  if (id == 0) {
    return 0;
  }
  sw_root *root = sw_root_at(roots, id);
  root->timing = timing;
  root->top = sw_tree_add(&roots->nodes, 0);
  if (root->top == 0) {
    sw_pool_give_back(&roots->roots, id);
    return 0;
  }
  return id;
}

void sw_roots_free(sw_roots *roots, sw_root_id id) {
  if (roots->render.root == id) {
    sw_render_discard(roots);
  }
  /* A commit may free its own root, or the one whose task led to it. */
  if (roots->run.root == id) {
    roots->run.root = 0;
  }
  if (roots->run.committed == id) {
    roots->run.committed = 0;
  }
  sw_schedule_unlist(roots, id);
  sw_tree_remove(&roots->nodes, sw_root_at(roots, id)->top);
  sw_pool_give_back(&roots->roots, id);
}

static sw_lanes transition_lane(sw_roots *roots) {
  if (roots->event_transition == 0) {
    roots->last_transition = sw_lane_after(roots->last_transition, SW_LANES_TRANSITION_UPDATE);
    roots->event_transition = roots->last_transition;
  }
  return roots->event_transition;
}

sw_lanes sw_roots_choose_lane(sw_roots *roots, sw_scope scope, sw_event event,
                              sw_priority priority) {
  if (scope == SW_SCOPE_TRANSITION) {
    return transition_lane(roots);
  }
  if (scope == SW_SCOPE_SYNC || event == SW_EVENT_DISCRETE) {
    return SW_LANE_SYNC;
  }
  if (event == SW_EVENT_MESSAGE) {
    return sw_lane_of_priority(priority);
  }
  return event == SW_EVENT_CONTINUOUS ? SW_LANE_CONTINUOUS : SW_LANE_DEFAULT;
}

/* Two transitions of one node commit together: the older state alone is of no use to anyone. */
static void entangle_transitions(sw_lane_state *state, sw_node *node, sw_lanes lane) {
  node->transitions = (node->transitions & state->sets.pending) | lane;
  sw_lane_state_entangle(state, node->transitions);
}

bool sw_roots_update(sw_roots *roots, sw_root_id id, sw_node_id node, sw_lanes lane) {
  SW_ASSERT(lane != 0 && lane == sw_lanes_top(lane));
  sw_root *root = sw_root_at(roots, id);
  bool flushed_next = lane == SW_LANE_SYNC || lane <= roots->run.eager_lane;
  if (flushed_next && roots->run.phase == SW_PHASE_COMMITTING) {
    if (roots->run.nesting == SW_NESTED_COMMIT_LIMIT) {
      return false;
    }
    root->nesting = roots->run.nesting + 1;
  }

  sw_lane_state_update(&root->lane_state, lane);
  if (roots->render.root == id) {
    sw_render_hold_update(roots, node, lane);
  } else {
    sw_tree_mark(&roots->nodes, node, lane);
  }
  if (lane & SW_LANES_TRANSITION) {
    entangle_transitions(&root->lane_state, sw_node_at(&roots->nodes, node), lane);
  }
  sw_schedule_request(roots, id);
  return true;
}

void sw_roots_remove_node(sw_roots *roots, sw_root_id id, sw_node_id node) {
  sw_root *root = sw_root_at(roots, id);
  SW_ASSERT(node != root->top);
  if (roots->render.root == id) {
    sw_render_discard(roots);
  }
  sw_tree_remove(&roots->nodes, node);
  /* It may be the node that the root was waiting for. */
  sw_lane_state_retry(&root->lane_state);
  if (root->lane_state.sets.pending) {
    sw_schedule_request(roots, id);
  }
}

void sw_roots_ping(sw_roots *roots, sw_root_id id, sw_lanes lanes) {
  sw_lane_state_ping(&sw_root_at(roots, id)->lane_state, lanes);
  sw_render *render = &roots->render;
  if (render->root == id && (render->lanes & lanes) == lanes) {
    if (render->suspended) {
      sw_render_discard(roots); /* it cannot commit, and a new one might */
    } else {
      render->pinged |= lanes;
    }
  }
  sw_schedule_request(roots, id);
}
