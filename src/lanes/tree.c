#include "tree.h"

#include "row.h"

sw_node_id sw_tree_add(sw_pool *nodes, sw_node_id parent) {
  sw_node_id id = sw_pool_take(nodes);
  if (id == 0 || parent == 0) {
    return id;
  }
  sw_node *node = sw_node_at(nodes, id);
  sw_node *above = sw_node_at(nodes, parent);
  node->parent = parent;
  node->previous_sibling = above->last_child;
  if (above->last_child) {
    sw_node_at(nodes, above->last_child)->next_sibling = id;
  } else {
    above->first_child = id;
  }
  sw_row_append(nodes, above->last_child, id);
  above->last_child = id;
  above->child_count++;
  return id;
}

static void detach(sw_pool *nodes, sw_node_id id) {
  const sw_node *node = sw_node_at(nodes, id);
  sw_node *above = sw_node_at(nodes, node->parent);
  sw_row_remove(nodes, id);
  above->child_count--;

  if (node->previous_sibling) {
    sw_node_at(nodes, node->previous_sibling)->next_sibling = node->next_sibling;
  } else {
    above->first_child = node->next_sibling;
  }
  if (node->next_sibling) {
    sw_node_at(nodes, node->next_sibling)->previous_sibling = node->previous_sibling;
  } else {
    above->last_child = node->previous_sibling;
  }
}

void sw_tree_remove(sw_pool *nodes, sw_node_id top) {
  if (sw_node_at(nodes, top)->parent) {
    detach(nodes, top);
  }
  /* A free cell keeps its links, so the way back up through freed parents is still there. */
  for (sw_node_id id = top; id; id = sw_tree_next(nodes, id, top)) {
    sw_pool_give_back(nodes, id);
  }
}

void sw_tree_mark(sw_pool *nodes, sw_node_id id, sw_lanes lanes) {
  sw_node *node = sw_node_at(nodes, id);
  node->lanes |= lanes;
  while (node->parent) {
    sw_row_mark(nodes, id, lanes);
    id = node->parent;
    node = sw_node_at(nodes, id);
    if ((node->child_lanes & lanes) == lanes) {
      return; /* its ancestors have these lanes too */
    }
    node->child_lanes |= lanes;
  }
}

sw_node_id sw_tree_next(const sw_pool *nodes, sw_node_id id, sw_node_id top) {
  sw_node_id child = sw_node_at(nodes, id)->first_child;
  if (child) {
    return child;
  }
  while (id != top) {
    const sw_node *node = sw_node_at(nodes, id);
    if (node->next_sibling) {
      return node->next_sibling;
    }
    id = node->parent;
  }
  return 0;
}
