#include "walk.h"

#include "scheduler/invariant.h"

enum {
  SHORT_ROW = 64
};

/* A short row of children is visited whole, as React visits all. A long one is visited only from
 * its first child with work to its last, so that one update does not cost the whole row. */
static bool has_short_row(const sw_pool *nodes, const sw_node *node) {
  uint64_t first = sw_tree_node(nodes, node->first_child)->rank;
  return sw_tree_node(nodes, node->last_child)->rank - first < SHORT_ROW;
}

static sw_node_id first_in_row(const sw_pool *nodes, const sw_node *above) {
  return above->first_child && has_short_row(nodes, above) ? above->first_child : above->first_busy;
}

static sw_node_id next_in_row(const sw_pool *nodes, const sw_node *node) {
  const sw_node *above = sw_tree_node(nodes, node->parent);
  bool work_follows = above->last_busy && node->rank < sw_tree_node(nodes, above->last_busy)->rank;
  return work_follows || has_short_row(nodes, above) ? node->next_sibling : 0;
}

static void move_to(sw_walk *walk, sw_node_id id) {
  walk->at = id;
  walk->entered = false;
  walk->rendered = false;
}

void sw_walk_start(sw_walk *walk, sw_node_id top, sw_lanes lanes) {
  *walk = (sw_walk){.top = top, .at = top, .lanes = lanes};
}

sw_visit sw_walk_visit(sw_walk *walk, sw_pool *nodes) {
  sw_node *node = sw_tree_node(nodes, walk->at);
  walk->passed_over |= node->lanes & ~walk->lanes;
  if (!walk->entered && ((node->lanes | node->child_lanes) & walk->lanes)) {
    walk->entered = true;
    node->next_entered = walk->first_entered;
    walk->first_entered = walk->at;
  }

  if (!walk->rendered && (node->lanes & walk->lanes)) {
    return SW_VISIT_RENDER;
  }
  sw_node_id child = node->child_lanes & walk->lanes ? first_in_row(nodes, node) : 0;
  if (child) {
    move_to(walk, child);
    return SW_VISIT_DESCEND;
  }
  sw_walk_leave(walk, nodes);
  return SW_VISIT_SKIP;
}

void sw_walk_rendered(sw_walk *walk, const sw_pool *nodes) {
  if (sw_tree_node(nodes, walk->at)->first_child) {
    walk->rendered = true;
  } else {
    sw_walk_leave(walk, nodes);
  }
}

void sw_walk_leave(sw_walk *walk, const sw_pool *nodes) {
  sw_node_id next = 0;
  for (sw_node_id id = walk->at; id != walk->top && next == 0;) {
    const sw_node *node = sw_tree_node(nodes, id);
    next = next_in_row(nodes, node);
    id = node->parent;
  }
  move_to(walk, next);
}

void sw_walk_hold(sw_walk *walk, sw_pool *nodes, sw_node_id id, sw_lanes lane) {
  sw_node *node = sw_tree_node(nodes, id);
  if (node->held_lanes == 0) {
    node->next_held = walk->first_held;
    walk->first_held = id;
  }
  node->held_lanes |= lane;
  while (node->parent && !(sw_tree_node(nodes, node->parent)->held_child_lanes & lane)) {
    node = sw_tree_node(nodes, node->parent);
    node->held_child_lanes |= lane;
  }
}

static void release(sw_pool *nodes, sw_node_id id) {
  sw_node *node = sw_tree_node(nodes, id);
  sw_tree_mark(nodes, id, node->held_lanes);
  node->held_lanes = 0;
  while (node->parent && sw_tree_node(nodes, node->parent)->held_child_lanes) {
    node = sw_tree_node(nodes, node->parent);
    node->held_child_lanes = 0;
  }
}

void sw_walk_drop(sw_walk *walk, sw_pool *nodes) {
  while (walk->first_held) {
    release(nodes, walk->first_held);
    walk->first_held = sw_tree_node(nodes, walk->first_held)->next_held;
  }
}

sw_lanes sw_walk_commit(sw_walk *walk, sw_pool *nodes) {
  SW_ASSERT(walk->at == 0);
  /* Every node that mentions these lanes was entered, so no other needs a look. */
  while (walk->first_entered) {
    sw_node *node = sw_tree_node(nodes, walk->first_entered);
    node->lanes &= ~walk->lanes;
    node->child_lanes &= ~walk->lanes;
    if (node->child_lanes == 0) {
      node->first_busy = 0;
      node->last_busy = 0;
    }
    walk->first_entered = node->next_entered;
  }
  sw_walk_drop(walk, nodes);
  const sw_node *top = sw_tree_node(nodes, walk->top);
  return top->lanes | top->child_lanes;
}
