/* A walk of one tree for some lanes, one visit at a time. It changes no node's lanes until it is
 * committed, so it can be dropped at any point and started again with nothing lost. */
#ifndef SW_WALK_H
#define SW_WALK_H

#include "tree.h"

typedef enum sw_visit {
  SW_VISIT_RENDER,  /* the node has work; the walk stays on it until told how that went */
  SW_VISIT_DESCEND, /* only nodes below it have work */
  SW_VISIT_SKIP     /* nothing below it has work */
} sw_visit;

typedef struct sw_walk {
  sw_node_id top;
  sw_node_id at; /* the next node to visit; 0 when the walk is complete */
  bool entered;  /* `at` is on the list of entered nodes already */
  bool rendered; /* the work of `at` itself is done */
  sw_lanes lanes;
  sw_lanes passed_over; /* other lanes, in which nodes that it passed had work */
  sw_node_id first_entered;
  sw_node_id first_held;
} sw_walk;

/* No node may be removed from the tree between this and sw_walk_commit or sw_walk_drop. */
void sw_walk_start(sw_walk *walk, sw_node_id top, sw_lanes lanes);

/* Visits the node at `walk->at`. */
sw_visit sw_walk_visit(sw_walk *walk, sw_pool *nodes);

/* After SW_VISIT_RENDER: the node's work is done. */
void sw_walk_rendered(sw_walk *walk, const sw_pool *nodes);

/* After SW_VISIT_RENDER: go on without this node or any below it. */
void sw_walk_leave(sw_walk *walk, const sw_pool *nodes);

/* Like sw_tree_mark, but it takes effect when the walk ends. Half of a batch of updates would
 * otherwise be seen: those on the nodes that the walk has not reached. */
void sw_walk_hold(sw_walk *walk, sw_pool *nodes, sw_node_id id, sw_lanes lane);

/* Ends a walk and leaves its work to be done again. */
void sw_walk_drop(sw_walk *walk, sw_pool *nodes);

/* Ends a complete walk and clears its lanes from the tree. Returns the lanes left in the tree. */
sw_lanes sw_walk_commit(sw_walk *walk, sw_pool *nodes);

#endif
