/* Work trees: adding, removing and marking their nodes. Nothing here recurses, so a tree may be as
 * deep as it is large. */
#ifndef SW_TREE_H
#define SW_TREE_H

#include "node.h"

/* Adds a last child to `parent`, or with 0 the top of a new tree. 0 when there is no room. */
sw_node_id sw_tree_add(sw_pool *nodes, sw_node_id parent);

/* Frees a node and all below it. */
void sw_tree_remove(sw_pool *nodes, sw_node_id top);

/* Gives a node work in `lanes`, and tells its ancestors. */
void sw_tree_mark(sw_pool *nodes, sw_node_id id, sw_lanes lanes);

/* The node after `id` in the subtree of `top`, parents before children; 0 after the last. */
sw_node_id sw_tree_next(const sw_pool *nodes, sw_node_id id, sw_node_id top);

#endif
