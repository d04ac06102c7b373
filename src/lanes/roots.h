/* Roots, and the changes that give them work. A change may need follow-up steps, which the caller
 * takes from sw_work_next_follow_up before it does anything else. */
#ifndef SW_ROOTS_H
#define SW_ROOTS_H

#include "state.h"

enum {
  SW_NESTED_COMMIT_LIMIT = 50
};

/* The innermost call that an update is made in. */
typedef enum sw_scope {
  SW_SCOPE_NONE = 0,
  SW_SCOPE_SYNC = 1, /* flushSync, or a commit */
  SW_SCOPE_TRANSITION = 2
} sw_scope;

/* The kind of event that the host is dispatching. */
typedef enum sw_event {
  SW_EVENT_OTHER = 0,      /* or none */
  SW_EVENT_DISCRETE = 1,   /* a deliberate act, whose result must show before the next */
  SW_EVENT_CONTINUOUS = 2, /* one of a stream, in which only the latest matters */
  SW_EVENT_MESSAGE = 3     /* in a browser, the scheduler's own tasks run in these */
} sw_event;

void sw_roots_init(sw_roots *roots, sw_allocator allocator);
void sw_roots_destroy(sw_roots *roots);

/* A root with a tree of one node, its `top`; or 0 when there is no room. */
sw_root_id sw_roots_create(sw_roots *roots, sw_timing timing);

/* Frees a root and its tree. The caller cancels the root's task, and ignores any stale one. */
void sw_roots_free(sw_roots *roots, sw_root_id id);

/* The lane of an update made now. `priority` is the scheduler's current one. All transitions share
 * one lane until the current event is over. */
sw_lanes sw_roots_choose_lane(sw_roots *roots, sw_scope scope, sw_event event,
                              sw_priority priority);

/* Gives a node work in one lane. Returns false, and changes nothing, for a Sync update that would
 * make a chain of more than SW_NESTED_COMMIT_LIMIT commits, each caused by the one before. */
bool sw_roots_update(sw_roots *roots, sw_root_id id, sw_node_id node, sw_lanes lane);

/* Frees a node, other than the top, and all below it. The root's render starts again. */
void sw_roots_remove_node(sw_roots *roots, sw_root_id id, sw_node_id node);

/* Reports that data has come for which a render of `lanes` suspended. */
void sw_roots_ping(sw_roots *roots, sw_root_id id, sw_lanes lanes);

#endif
