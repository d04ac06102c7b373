#include "ledger.h"

static sw_lanes without_top(sw_lanes lanes) {
  return lanes & (lanes - 1);
}

static int index_of_top(sw_lanes lanes) {
  return __builtin_ctz(lanes);
}

void sw_ledger_update(sw_ledger *ledger, sw_lanes lane) {
  ledger->sets.pending |= lane;
  /* The update may remove the need for the data. An idle one would not be rendered in time to. */
  if (lane != SW_LANE_IDLE) {
    sw_ledger_retry(ledger);
  }
}

void sw_ledger_retry(sw_ledger *ledger) {
  ledger->sets.suspended = 0;
  ledger->sets.pinged = 0;
  ledger->sets.warm = 0;
}

void sw_ledger_suspend(sw_ledger *ledger, sw_lanes lanes, bool warm) {
  ledger->sets.suspended |= lanes;
  ledger->sets.pinged &= ~lanes;
  if (warm) {
    ledger->sets.warm |= lanes;
  }
  /* Waiting for data is not starving. */
  ledger->timed &= ~lanes;
}

void sw_ledger_ping(sw_ledger *ledger, sw_lanes lanes) {
  ledger->sets.pinged |= lanes & ledger->sets.suspended;
  ledger->sets.warm &= ~lanes;
}

void sw_ledger_commit(sw_ledger *ledger, sw_lanes remaining) {
  for (sw_lanes gone = ledger->sets.pending & ~remaining; gone; gone = without_top(gone)) {
    ledger->partners[index_of_top(gone)] = 0;
  }
  ledger->sets.pending = remaining;
  ledger->expired &= remaining;
  ledger->timed &= remaining;
  sw_ledger_retry(ledger);
}

void sw_ledger_entangle(sw_ledger *ledger, sw_lanes lanes) {
  for (sw_lanes rest = ledger->sets.pending | lanes; rest; rest = without_top(rest)) {
    sw_lanes *partners = &ledger->partners[index_of_top(rest)];
    if ((sw_lanes_top(rest) | *partners) & lanes) {
      *partners |= lanes;
    }
  }
}

sw_lanes sw_ledger_with_partners(const sw_ledger *ledger, sw_lanes lanes) {
  sw_lanes all = lanes;
  for (sw_lanes rest = lanes; rest; rest = without_top(rest)) {
    all |= ledger->partners[index_of_top(rest)];
  }
  return all;
}

void sw_ledger_check_deadlines(sw_ledger *ledger, double now) {
  sw_lanes unblocked = sw_lanes_unblocked(&ledger->sets);
  for (sw_lanes rest = ledger->sets.pending; rest; rest = without_top(rest)) {
    sw_lanes lane = sw_lanes_top(rest);
    double *deadline = &ledger->deadlines[index_of_top(rest)];
    double timeout = sw_lane_timeout(lane);
    if (ledger->timed & lane) {
      if (*deadline <= now) {
        ledger->expired |= lane;
      }
    } else if ((unblocked & lane) && timeout > 0) {
      *deadline = now + timeout;
      ledger->timed |= lane;
    }
  }
}
