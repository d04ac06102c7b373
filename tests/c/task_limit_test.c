/* The core with as many tasks as it accepts. */
#include "core_fixture.h"

/* The largest block that these tasks need, given at once: copying it at each growth would take
 * seconds. */
static void *resize_in_place(void *context, void *block, size_t bytes) {
  const size_t largest = (size_t)SW_MAX_TASKS * 40;
  CHECK(bytes <= largest);
  return bytes > 0 && block ? block : test_allocator_resize(context, block, bytes ? largest : 0);
}

static void the_limit_refuses_and_loses_nothing(void) {
  core.queues.allocator.resize = resize_in_place;
  for (uint32_t i = 0; i < SW_MAX_TASKS; i++) {
    normal(0, 0);
  }
  CHECK(sw_core_schedule(&core, SW_PRIORITY_NORMAL, 0, 0) == SW_NO_SLOT);
  CHECK(memory.refusals == 0);

  /* A cancelled task no longer counts. */
  sw_core_cancel(&core, SW_MAX_TASKS);
  sw_slot last = normal(0, 0);

  begin(0);
  for (sw_slot slot = 1; slot < SW_MAX_TASKS; slot++) {
    CHECK(runs(0, slot));
  }
  CHECK(runs(0, last));
  CHECK(ends(0, SW_STEP_NONE_READY));
}

int main(void) {
  RUN_ON_FRESH_CORE(the_limit_refuses_and_loses_nothing);
  return 0;
}
