/* How a job with a stack waits for another, on a virtual clock. */
#include <slicewise/job.h>

#include "runner_world.h"

typedef struct family {
  test_world world;
  sw_handle parent;
  sw_priority child_priority;
  int parent_work; /* in ms, before it waits */
  int child_work;
  bool child_ended;
  int waits;
} family;

static void work(family *f, int ms) {
  for (int i = 0; i < ms; i++) {
    f->world.now++;
    sw_yield(f->world.scheduler);
  }
}

static void child(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  family *f = data;
  work(f, f->child_work);
}

static sw_progress rival(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  note(data, 'r');
  return SW_DONE;
}

static void end_child(void *data) {
  family *f = data;
  f->child_ended = true;
  note(&f->world, 'c');
  CHECK(sw_wake(f->world.scheduler, f->parent));
  sw_schedule(f->world.scheduler, SW_PRIORITY_LOW, rival, &f->world, NULL, NULL);
}

static void waits_once(sw_scheduler *scheduler, void *data) {
  family *f = data;
  CHECK(sw_spawn(scheduler, SW_PRIORITY_NORMAL, child, f, end_child, NULL) == SW_OK);
  work(f, f->parent_work);
  CHECK(!sw_wait(scheduler) && f->child_ended);
  note(&f->world, 'p');
  CHECK(sw_wait(scheduler)); /* the wake is used up, so only a cancel ends this */
}

static void a_wake_is_kept_for_the_next_wait(void) {
  for (int ms = 0; ms < 20; ms++) {
    family f = {.parent_work = ms};
    open_world(&f.world);
    CHECK(sw_spawn(f.world.scheduler, SW_PRIORITY_NORMAL, waits_once, &f, NULL, &f.parent) ==
          SW_OK);
    CHECK(runs_as(&f.world, "cpr"));
    close_world(&f.world);
  }
}

static void waits_in_a_loop(sw_scheduler *scheduler, void *data) {
  family *f = data;
  CHECK(sw_spawn(scheduler, f->child_priority, child, f, end_child, NULL) == SW_OK);
  while (!f->child_ended) {
    sw_wait(scheduler);
    CHECK(++f->waits < 30);
  }
  note(&f->world, 'p');
}

static sw_progress cancel_parent(sw_scheduler *scheduler, void *data) {
  CHECK(sw_cancel(scheduler, ((family *)data)->parent));
  return SW_DONE;
}

static sw_progress destroy_all(sw_scheduler *scheduler, void *data) {
  (void)data;
  sw_destroy(scheduler);
  return SW_DONE;
}

static void stop_the_parent(sw_task_fn stop, const char *expected) {
  for (sw_priority priority = SW_PRIORITY_NORMAL; priority <= SW_PRIORITY_IDLE; priority++) {
    family f = {.child_priority = priority, .child_work = 100};
    open_world(&f.world);
    sw_scheduler *scheduler = f.world.scheduler;
    CHECK(sw_spawn(scheduler, SW_PRIORITY_NORMAL, waits_in_a_loop, &f, NULL, &f.parent) == SW_OK);
    CHECK(sw_schedule_after(scheduler, 20, SW_PRIORITY_IMMEDIATE, stop, &f, NULL, NULL) == SW_OK);
    CHECK(runs_as(&f.world, expected) && f.world.now == 100);
    if (stop != destroy_all) {
      close_world(&f.world);
    }
    CHECK(f.world.blocks == 0);
  }
}

/* Once woken, the parent has its own priority again, and goes before the rival. */
static void a_cancelled_parent_lets_its_child_end(void) {
  stop_the_parent(cancel_parent, "cpr");
  stop_the_parent(destroy_all, "cp");
}

int main(void) {
  RUN(a_wake_is_kept_for_the_next_wait);
  RUN(a_cancelled_parent_lets_its_child_end);
  return 0;
}
