/* An executable that slicewise_auto_yield has hooked. Its jobs keep each other out only if it also
 * links a hooked library. */
#include <slicewise/job.h>

#include "hook_lock_subject.h"
#include "runner_world.h"

static void count(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  test_world *world = data;
  note(world, '(');
  count_in_global(&world->now, 20000, NULL, NULL);
  note(world, ')');
}

static void two_jobs_overlap_unless_a_library_is_hooked(void) {
  test_world world;
  open_world(&world);
  CHECK(sw_spawn(world.scheduler, SW_PRIORITY_NORMAL, count, &world, NULL, NULL) == SW_OK);
  CHECK(sw_spawn(world.scheduler, SW_PRIORITY_NORMAL, count, &world, NULL, NULL) == SW_OK);
#ifdef WITH_LIBRARY
  CHECK(runs_as(&world, "()()"));
#else
  CHECK(runs_as(&world, "(())"));
#endif
  close_world(&world);
}

int main(void) {
  RUN(two_jobs_overlap_unless_a_library_is_hooked);
  return 0;
}
