/* What a root knows about its lanes, so that choosing work takes no walk of its tree. */
#ifndef SW_LANE_STATE_H
#define SW_LANE_STATE_H

#include "lane.h"

/* All zeros is the state with no work. */
typedef struct sw_lane_state {
  sw_lane_sets sets;
  sw_lanes expired; /* waited too long, and render without yielding */
  sw_lanes timed;   /* have an entry in `deadlines` */
  double deadlines[SW_LANE_COUNT];
  sw_lanes entangled[SW_LANE_COUNT]; /* for each lane, those entangled with it */
} sw_lane_state;

/* Makes a lane pending. Unless it is Idle, suspended lanes get another try. */
void sw_lane_state_update(sw_lane_state *state, sw_lanes lane);

/* Gives every suspended lane another try. */
void sw_lane_state_retry(sw_lane_state *state);

/* Suspends lanes until they are pinged. `warm` says that no part of the tree is left to try. */
void sw_lane_state_suspend(sw_lane_state *state, sw_lanes lanes, bool warm);

/* Notes that data has come for a render of `lanes`. */
void sw_lane_state_ping(sw_lane_state *state, sw_lanes lanes);

/* Notes a commit after which only `remaining` is pending. */
void sw_lane_state_commit(sw_lane_state *state, sw_lanes remaining);

/* Makes `lanes`, and every lane already entangled with one of them, apply each other's updates. */
void sw_lane_state_entangle(sw_lane_state *state, sw_lanes lanes);

/* `lanes` and those entangled with them: the lanes whose updates a render of `lanes` applies. */
sw_lanes sw_lane_state_with_entangled(const sw_lane_state *state, sw_lanes lanes);

/* Gives a deadline to each lane that could render and has none, and expires those past theirs. */
void sw_lane_state_check_deadlines(sw_lane_state *state, double now);

#endif
