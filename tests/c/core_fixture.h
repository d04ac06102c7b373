/* One core for the test that is running, and short ways to drive it. */
#ifndef SW_CORE_FIXTURE_H
#define SW_CORE_FIXTURE_H

#include "check.h"
#include "scheduler/core.h"
#include "test_allocator.h"

static sw_core core;
static test_allocator memory;

/* Also checks that the core before gave its memory back. */
static inline void fresh_core(void) {
  sw_core_destroy(&core);
  CHECK(memory.blocks == 0);
  core = (sw_core){0};
  memory = (test_allocator){0};
  sw_core_init(&core, allocator_of(&memory));
}

#define RUN_ON_FRESH_CORE(test) (fresh_core(), RUN(test), fresh_core())

static inline sw_slot schedule(sw_priority priority, double now, double delay) {
  sw_slot slot = sw_core_schedule(&core, priority, now, delay);
  CHECK(slot != SW_NO_SLOT);
  return slot;
}

static inline sw_slot normal(double now, double delay) {
  return schedule(SW_PRIORITY_NORMAL, now, delay);
}

static inline void begin(double now) {
  CHECK(sw_core_begin_slice(&core, now));
}

static inline bool next_is(double now, sw_step_kind kind, sw_slot slot) {
  sw_step step = sw_core_next(&core, now);
  return step.kind == kind && step.slot == slot;
}

static inline bool runs(double now, sw_slot slot) {
  return next_is(now, SW_STEP_RUN, slot);
}

/* Takes the step that should end the slice, and ends it. */
static inline bool ends(double now, sw_step_kind reason) {
  bool as_expected = next_is(now, reason, SW_NO_SLOT);
  sw_core_end_slice(&core);
  return as_expected;
}

#endif
