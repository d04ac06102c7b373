/* Beginning, suspending and ending the one render in progress, with the changes to its lanes. */
#ifndef SW_RENDER_H
#define SW_RENDER_H

#include "state.h"

/* Goes on with the render in progress if it is of this root and these lanes, and returns true.
 * Otherwise starts from the top of the tree. `force_sync` forbids slicing, except to prerender. */
bool sw_render_begin(sw_roots *roots, sw_root_id id, sw_lanes lanes, bool force_sync);

/* Keeps an update of the rendering root for a later render. */
void sw_render_hold_update(sw_roots *roots, sw_node_id node, sw_lanes lane);

/* The current node lacks data. The walk can go on, to find what else the tree needs. */
void sw_render_suspend_node(sw_roots *roots);

/* Marks the render's lanes as suspended, except those that may have been unblocked meanwhile. */
void sw_render_mark_suspended(sw_roots *roots, bool warm);

/* Throws the render away. Its updates stay pending. */
void sw_render_discard(sw_roots *roots);

/* Makes a complete render final. */
void sw_render_commit(sw_roots *roots);

#endif
