#include "walk.h"

#include "row.h"
#include "scheduler/invariant.h"

enum {
  SHORT_ROW = 64
};

/* A short row of children is visited whole, as React visits all. In a long one only the children
 * with work in the walk's lanes are visited, so that one update does not cost the whole row. */
static bool has_short_row(const sw_node *node) {
  return node->child_count <= SHORT_ROW;
}

static sw_node_id next_in_row(sw_walk *walk, const sw_pool *nodes, sw_node_id id) {
  const sw_node *node = sw_node_at(nodes, id);
  if (has_short_row(sw_node_at(nodes, node->parent))) {
    return node->next_sibling;
  }
  return sw_row_next(nodes, id, walk->lanes, &walk->passed_over);
}

static sw_node_id first_in_row(sw_walk *walk, const sw_pool *nodes, const sw_node *above) {
  sw_node_id first = above->first_child;
  if (has_short_row(above) || (sw_node_work(nodes, first) & walk->lanes)) {
    return first;
  }
  walk->passed_over |= sw_node_work(nodes, first);
  return next_in_row(walk, nodes, first);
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
  sw_node *node = sw_node_at(nodes, walk->at);
  walk->passed_over |= node->lanes & ~walk->lanes;
  if (!walk->entered && ((node->lanes | node->child_lanes) & walk->lanes)) {
    walk->entered = true;
    node->next_entered = walk->first_entered;
    walk->first_entered = walk->at;
  }

  if (!walk->rendered && (node->lanes & walk->lanes)) {
    return SW_VISIT_RENDER;
  }
  sw_node_id child = node->child_lanes & walk->lanes ? first_in_row(walk, nodes, node) : 0;
  if (child) {
    move_to(walk, child);
    return SW_VISIT_DESCEND;
  }
  sw_walk_leave(walk, nodes);
  return SW_VISIT_SKIP;
}

void sw_walk_rendered(sw_walk *walk, const sw_pool *nodes) {
  if (sw_node_at(nodes, walk->at)->first_child) {
    walk->rendered = true;
  } else {
    sw_walk_leave(walk, nodes);
  }
}

void sw_walk_leave(sw_walk *walk, const sw_pool *nodes) {
  sw_node_id next = 0;
  for (sw_node_id id = walk->at; id != walk->top && next == 0;) {
    next = next_in_row(walk, nodes, id);
    id = sw_node_at(nodes, id)->parent;
  }
  move_to(walk, next);
}

void sw_walk_hold(sw_walk *walk, sw_pool *nodes, sw_node_id id, sw_lanes lane) {
  sw_node *node = sw_node_at(nodes, id);
  if (node->held_lanes == 0) {
    node->next_held = walk->first_held;
    walk->first_held = id;
  }
  node->held_lanes |= lane;
  while (node->parent && !(sw_node_at(nodes, node->parent)->held_child_lanes & lane)) {
    node = sw_node_at(nodes, node->parent);
    node->held_child_lanes |= lane;
  }
}

static void release(sw_pool *nodes, sw_node_id id) {
  sw_node *node = sw_node_at(nodes, id);
  sw_tree_mark(nodes, id, node->held_lanes);
  node->held_lanes = 0;
  while (node->parent && sw_node_at(nodes, node->parent)->held_child_lanes) {
    node = sw_node_at(nodes, node->parent);
    node->held_child_lanes = 0;
  }
}

void sw_walk_drop(sw_walk *walk, sw_pool *nodes) {
  while (walk->first_held) {
    release(nodes, walk->first_held);
    walk->first_held = sw_node_at(nodes, walk->first_held)->next_held;
  }
}

sw_lanes sw_walk_commit(sw_walk *walk, sw_pool *nodes) {
  SW_ASSERT(walk->at == 0);
  /* Every node that mentions these lanes was entered, so no other needs a look. */
  while (walk->first_entered) {
    sw_node *node = sw_node_at(nodes, walk->first_entered);
    node->lanes &= ~walk->lanes;
    node->child_lanes &= ~walk->lanes;
    sw_row_clear(nodes, walk->first_entered, walk->lanes);
    walk->first_entered = node->next_entered;
  }
  sw_walk_drop(walk, nodes);
  return sw_node_work(nodes, walk->top);
}
