/* What jobs with stacks share with their thread and their process, and what they do not. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for signals and MAP_ANON */

#include <errno.h>
#include <signal.h>
#include <slicewise/job.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runner_world.h"

static void block(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  CHECK(sigprocmask(SIG_BLOCK, &set, NULL) == 0);
}

static bool is_blocked(int number) {
  sigset_t set;
  return sigprocmask(SIG_BLOCK, NULL, &set) == 0 && sigismember(&set, number) == 1;
}

static void blocks_a_signal(sw_scheduler *scheduler, void *data) {
  CHECK(is_blocked(SIGUSR1));
  block(SIGUSR2);
  errno = EDOM;
  sw_wait(scheduler);
  CHECK(is_blocked(SIGHUP) && errno == EDOM);
  block(SIGALRM);
  note(data, 'a');
}

static void signals_are_the_threads_and_errno_is_the_jobs(void) {
  test_world world;
  open_world(&world);
  CHECK(sw_spawn(world.scheduler, SW_PRIORITY_NORMAL, blocks_a_signal, &world, NULL, NULL) ==
        SW_OK);
  block(SIGUSR1);
  CHECK(runs_as(&world, "") && is_blocked(SIGUSR2));
  block(SIGHUP);
  errno = ERANGE;
  close_world(&world);
  CHECK(logged(&world, "a") && is_blocked(SIGALRM));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int descend_while_there_is_room(sw_scheduler *scheduler) {
  static volatile int deepest;
  size_t left = sw_stack_left(scheduler);
  deepest = left < 2048 ? 0 : descend_while_there_is_room(scheduler) + 1;
  CHECK(sw_stack_left(scheduler) == left);
  return deepest;
}

static void measures_its_stack(sw_scheduler *scheduler, void *data) {
  size_t left = sw_stack_left(scheduler);
  CHECK(left > 63000 && left < 65536 && descend_while_there_is_room(scheduler) > 100);
  note(data, 'a');
}

static void a_recursion_can_stop_before_the_stack_ends(void) {
  test_world world;
  open_world(&world);
  CHECK(sw_stack_left(NULL) == SIZE_MAX && sw_stack_left(world.scheduler) == SIZE_MAX);
  sw_job_options options = {.stack_size = 65536};
  CHECK(sw_spawn_with(world.scheduler, &options, SW_PRIORITY_NORMAL, measures_its_stack, &world,
                      NULL, NULL) == SW_OK);
  CHECK(runs_as(&world, "a"));
  close_world(&world);
}

#ifdef __linux__
static void notes_its_turn(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  note(data, 'a');
}

/* The test takes the mappings itself, which costs less than as many stacks. */
static void the_limit_on_mappings_is_named(void) {
  test_world world;
  open_world(&world);
  CHECK(sw_spawn(world.scheduler, SW_PRIORITY_NORMAL, notes_its_turn, &world, NULL, NULL) == SW_OK);
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  size_t bytes = page << 22;
  char *pages = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
  size_t at = 0;
  while (at < bytes && mprotect(pages + at, page, PROT_READ) == 0) {
    at += 2 * page;
  }
  sw_status status =
      sw_spawn(world.scheduler, SW_PRIORITY_NORMAL, notes_its_turn, &world, NULL, NULL);
  CHECK(munmap(pages, bytes) == 0);
  /* Some systems set a limit that is too high to reach. */
  CHECK(status == (at < bytes ? SW_ERROR_TOO_MANY_STACKS : SW_OK));
  CHECK(strstr(sw_status_message(SW_ERROR_TOO_MANY_STACKS), "vm.max_map_count") != NULL);
  CHECK(runs_as(&world, status == SW_OK ? "aa" : "a"));
  close_world(&world);
}
#endif

int main(void) {
  RUN(signals_are_the_threads_and_errno_is_the_jobs);
  RUN(a_recursion_can_stop_before_the_stack_ends);
#ifdef __linux__
  RUN(the_limit_on_mappings_is_named);
#endif
  return 0;
}
