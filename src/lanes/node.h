/* A node of a work tree. It knows which lanes have work on it, and which have work below it. */
#ifndef SW_NODE_H
#define SW_NODE_H

#include "lane.h"
#include "pool.h"

/* 0 is no node. */
typedef uint32_t sw_node_id;

/* A node's place in the index of its siblings; see row.h. */
typedef struct sw_row_entry {
  sw_node_id above;
  sw_node_id earlier;
  sw_node_id later;
  sw_lanes lanes; /* the work of this node, and of the parts `earlier` and `later` */
} sw_row_entry;

typedef struct sw_node {
  sw_lanes lanes;
  sw_lanes child_lanes; /* covers the lanes of all below, and after a removal perhaps more */
  /* The same two for updates made during a walk, which that walk must not see. */
  sw_lanes held_lanes;
  sw_lanes held_child_lanes;
  sw_lanes transitions; /* the lanes of its latest transitions, to entangle the next one with */
  sw_node_id parent;
  sw_node_id first_child;
  sw_node_id last_child;
  sw_node_id previous_sibling;
  sw_node_id next_sibling;
  uint32_t child_count;
  sw_row_entry row;
  sw_node_id next_held;    /* a walk's list of nodes with held lanes */
  sw_node_id next_entered; /* a walk's list of nodes with work on or below them */
} sw_node;

/* One pool holds any number of trees. */
static inline sw_node *sw_node_at(const sw_pool *nodes, sw_node_id id) {
  return sw_pool_at(nodes, id);
}

/* The lanes with work on or below a node. */
static inline sw_lanes sw_node_work(const sw_pool *nodes, sw_node_id id) {
  const sw_node *node = sw_node_at(nodes, id);
  return node->lanes | node->child_lanes;
}

#endif
