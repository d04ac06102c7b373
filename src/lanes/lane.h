/* The 31 lanes, and what follows from a set of them alone. */
#ifndef SW_LANE_H
#define SW_LANE_H

#include <slicewise/priority.h>
#include <stdbool.h>
#include <stdint.h>

/* A set of lanes, one bit each. The lower the bit, the more urgent the lane. */
typedef uint32_t sw_lanes;

/* The values are React 19's. */
enum {
  SW_LANE_SYNC_HYDRATION = 1,
  SW_LANE_SYNC = 2,
  SW_LANE_CONTINUOUS_HYDRATION = 4,
  SW_LANE_CONTINUOUS = 8,
  SW_LANE_DEFAULT_HYDRATION = 16,
  SW_LANE_DEFAULT = 32,
  SW_LANE_GESTURE = 64,
  SW_LANE_TRANSITION_HYDRATION = 128,
  SW_LANES_TRANSITION_UPDATE = 261888,    /* bits 8 to 17 */
  SW_LANES_TRANSITION_DEFERRED = 3932160, /* bits 18 to 21 */
  SW_LANES_TRANSITION = 4194048,          /* both of those */
  SW_LANES_RETRY = 62914560,              /* bits 22 to 25 */
  SW_LANE_SELECTIVE_HYDRATION = 67108864,
  SW_LANE_IDLE_HYDRATION = 134217728,
  SW_LANE_IDLE = 268435456,
  SW_LANE_OFFSCREEN = 536870912,
  SW_LANE_DEFERRED = 1073741824,
  SW_LANE_COUNT = 31
};

enum {
  /* Rendered without a task. */
  SW_LANES_SYNC = SW_LANE_SYNC_HYDRATION | SW_LANE_SYNC,
  /* Rendered together whenever several are pending. */
  SW_LANES_BATCHED = SW_LANE_SYNC | SW_LANE_CONTINUOUS | SW_LANE_DEFAULT,
  /* Rendered without yielding. */
  SW_LANES_BLOCKING = SW_LANE_TRANSITION_HYDRATION - 1,
  SW_LANES_NON_IDLE = SW_LANE_IDLE_HYDRATION - 1
};

/* The sets that decide what a root renders next. */
typedef struct sw_lane_sets {
  sw_lanes pending;   /* have updates that are not committed */
  sw_lanes suspended; /* tried, and waiting for data */
  sw_lanes pinged;    /* suspended, and some of the data has come */
  sw_lanes warm;      /* suspended, with nothing left to prerender */
} sw_lane_sets;

/* The most urgent lane of a set, or 0 for the empty set. */
static inline sw_lanes sw_lanes_top(sw_lanes lanes) {
  return lanes & (0U - lanes);
}

/* The most urgent lanes of a set that render as one batch. */
sw_lanes sw_lanes_group(sw_lanes lanes);

/* The lanes to render next, or 0. `rendering` holds those of the root's unfinished render, which
 * are the answer unless something is worth throwing that render away for. */
sw_lanes sw_lanes_next(const sw_lane_sets *sets, sw_lanes rendering);

/* The pending lanes that are not waiting for data. */
sw_lanes sw_lanes_unblocked(const sw_lane_sets *sets);

/* Whether all of `lanes` wait for data, so that rendering them only finds more data to ask for. */
bool sw_lanes_prerendering(const sw_lane_sets *sets, sw_lanes lanes);

/* How many milliseconds a lane may wait before it expires; 0 if it never does. */
double sw_lane_timeout(sw_lanes lane);

/* The lane of `range` that follows `lane`, going round. After 0 comes the first. */
sw_lanes sw_lane_after(sw_lanes lane, sw_lanes range);

/* The event priority of a set, which is itself a lane: Sync, Continuous, Default or Idle. */
sw_lanes sw_lanes_event_priority(sw_lanes lanes);

/* The priority of the task that renders a set. */
sw_priority sw_lanes_task_priority(sw_lanes lanes);

/* The lane of an update made in a task of this priority. */
sw_lanes sw_lane_of_priority(sw_priority priority);

#endif
