/* What a root knows about its lanes, so that choosing work takes no walk of its tree. */
#ifndef SW_LEDGER_H
#define SW_LEDGER_H

#include "lane.h"

/* All zeros is an empty ledger. */
typedef struct sw_ledger {
  sw_lane_sets sets;
  sw_lanes expired; /* waited too long, and render without yielding */
  sw_lanes timed;   /* have an entry in `deadlines` */
  double deadlines[SW_LANE_COUNT];
  sw_lanes partners[SW_LANE_COUNT]; /* for each lane, those entangled with it */
} sw_ledger;

/* Makes a lane pending. Unless it is Idle, suspended lanes get another try. */
void sw_ledger_update(sw_ledger *ledger, sw_lanes lane);

/* Gives every suspended lane another try. */
void sw_ledger_retry(sw_ledger *ledger);

/* Sets lanes aside until they are pinged. `warm` says that no part of the tree is left to try. */
void sw_ledger_suspend(sw_ledger *ledger, sw_lanes lanes, bool warm);

/* Notes that data has come for a render of `lanes`. */
void sw_ledger_ping(sw_ledger *ledger, sw_lanes lanes);

/* Notes a commit after which only `remaining` is pending. */
void sw_ledger_commit(sw_ledger *ledger, sw_lanes remaining);

/* Makes `lanes`, and every lane already tied to one of them, apply each other's updates. */
void sw_ledger_entangle(sw_ledger *ledger, sw_lanes lanes);

/* `lanes` and their partners: the lanes whose updates a render of `lanes` applies. */
sw_lanes sw_ledger_with_partners(const sw_ledger *ledger, sw_lanes lanes);

/* Gives a deadline to each lane that could render and has none, and expires those past theirs. */
void sw_ledger_check_deadlines(sw_ledger *ledger, double now);

#endif
