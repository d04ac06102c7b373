/* Growth, sweeps, failing allocations and the limit of tasks. */
#include "core_fixture.h"

enum {
  TASKS = 3000
};

/* By slot: the deadline of a task that must run, or 0. */
static double owed[TASKS + 1];

/* Tasks for the FIFOs and both heaps, a few of them cancelled. Returns how many were refused. */
static uint32_t schedule_a_mixture(void) {
  uint32_t seed = 7;
  uint32_t refused = 0;
  for (int i = 0; i < TASKS; i++) {
    sw_priority priority = (sw_priority)(2 + next_random(&seed) % 4);
    double now = next_random(&seed) % 50;
    double delay = next_random(&seed) % 3;
    sw_slot slot = sw_core_schedule(&core, priority, now, delay);
    if (slot == SW_NO_SLOT) {
      refused++;
    } else if (i > TASKS / 10 && i % 10 == 0) {
      sw_core_cancel(&core, slot);
    } else {
      CHECK(owed[slot] == 0);
      owed[slot] = now + delay + sw_timeout(priority);
    }
  }
  return refused;
}

static void check_that_all_run_in_order(void) {
  uint32_t requests = memory.requests;
  double deadline = 0;
  begin(100);
  for (sw_step step = sw_core_next(&core, 100); step.slot; step = sw_core_next(&core, 100)) {
    if (step.kind == SW_STEP_RUN) {
      CHECK(owed[step.slot] > 0 && owed[step.slot] >= deadline);
      deadline = owed[step.slot];
      owed[step.slot] = 0;
    }
  }
  for (sw_slot slot = 1; slot <= TASKS; slot++) {
    CHECK(owed[slot] == 0);
  }
  CHECK(sw_core_pending(&core) == 0);
  CHECK(memory.requests == requests);
}

static void each_allocation_may_fail(void) {
  CHECK(schedule_a_mixture() == 0);
  check_that_all_run_in_order();
  uint32_t allocations = memory.requests;
  CHECK(allocations > 5);

  for (uint32_t request = 1; request <= allocations; request++) {
    fresh_core();
    memory.refused_request = request;
    CHECK(schedule_a_mixture() <= 1);
    CHECK(memory.refusals == 1);
    check_that_all_run_in_order();
  }
}

static void without_memory_dead_entries_make_room(void) {
  CHECK(memory.requests == 0);
  sw_slot first = normal(0, 0);
  sw_slot second = normal(0, 0);
  memory.refuses_all = true;
  while (sw_core_schedule(&core, SW_PRIORITY_LOW, 0, 0) != SW_NO_SLOT) {
  }
  uint32_t full = sw_core_pending(&core);
  sw_core_cancel(&core, second);
  CHECK(normal(0, 0) == second);
  CHECK(sw_core_pending(&core) == full);
  begin(0);
  CHECK(runs(0, first) && runs(0, second));
}

static void dead_entries_are_swept_while_a_task_runs(void) {
  sw_slot running = normal(0, 0);
  sw_slot ready = normal(0, 0);
  sw_slot delayed = normal(0, 1);
  begin(0);
  CHECK(runs(0, running));
  for (int i = 0; i < 100000; i++) {
    sw_core_cancel(&core, normal(0, i % 2 ? 1000 : 0));
  }
  CHECK(memory.latest_bytes < 4096);
  sw_core_continue(&core);
  CHECK(next_is(1, SW_STEP_BECAME_READY, delayed));
  CHECK(ends(1, SW_STEP_CONTINUATION));
  begin(1);
  CHECK(runs(1, running) && runs(1, ready) && runs(1, delayed));
  CHECK(ends(1000, SW_STEP_NONE_READY));
}

int main(void) {
  RUN_ON_FRESH_CORE(each_allocation_may_fail);
  RUN_ON_FRESH_CORE(without_memory_dead_entries_make_room);
  RUN_ON_FRESH_CORE(dead_entries_are_swept_while_a_task_runs);
  return 0;
}
