/* An index of a row of siblings, which finds the next one with work in some lanes without a look at
 * those in between. The siblings form a search tree in their own order, and each knows the lanes in
 * its part of that tree. Random weights keep the tree balanced (it is a treap), so every call here
 * takes time logarithmic in the length of the row. */
#ifndef SW_ROW_H
#define SW_ROW_H

#include "node.h"

/* Indexes a new node, which has no work yet, after `last`. That is 0 in an empty row. */
void sw_row_append(sw_pool *nodes, sw_node_id last, sw_node_id id);

/* Takes a node out of its row's index. */
void sw_row_remove(sw_pool *nodes, sw_node_id id);

/* Notes that there is now work in `lanes` on or below the node. */
void sw_row_mark(sw_pool *nodes, sw_node_id id, sw_lanes lanes);

/* Notes that the node's work in `lanes` is done. Call it for all in the row that had any. */
void sw_row_clear(sw_pool *nodes, sw_node_id id, sw_lanes lanes);

/* The first sibling after `id` with work in `lanes` on or below it, or 0. The lanes of the siblings
 * in between are added to `passed_over`. */
sw_node_id sw_row_next(const sw_pool *nodes, sw_node_id id, sw_lanes lanes, sw_lanes *passed_over);

#endif
