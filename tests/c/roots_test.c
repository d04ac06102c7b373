/* Drives the root scheduler as the glue does, with random calls and random answers. */
#include "check.h"
#include "lanes/roots.h"
#include "lanes/schedule.h"
#include "lanes/work.h"
#include "lanes_allocator.h"

enum {
  MOST_ROOTS = 3
};

static struct simulation {
  sw_roots roots;
  uint32_t seed;
  double now;
  bool microtask;
  bool calm; /* no more changes, and no node suspends */
  struct {
    bool alive;
    int tasks;        /* stale ones included */
    sw_lanes awaited; /* the renders that suspended */
  } root[MOST_ROOTS + 1];
} sim;

static uint32_t below(uint32_t limit) {
  return next_random(&sim.seed) % limit;
}

static void decide(sw_root_id id) {
  const sw_root *root = sw_root_at(&sim.roots, id);
  uint32_t before = root->slot.task;
  sw_decision decision = sw_schedule_decide(&sim.roots, id, sim.now);
  CHECK(decision.cancels == (before != 0 && root->slot.task != before));
  if (decision.cancels && sim.root[id].tasks > 0) {
    sim.root[id].tasks--;
  }
  sim.root[id].tasks += decision.verdict == SW_VERDICT_SCHEDULE;
}

static void run_follow_up(sw_work_step step) {
  if (step == SW_WORK_DECIDE) {
    decide(sim.roots.step_root);
  } else if (step == SW_WORK_QUEUE_MICROTASK) {
    CHECK(!sim.microtask);
    sim.microtask = true;
  }
}

static void run_follow_ups(void) {
  for (sw_work_step step; (step = sw_work_next_follow_up(&sim.roots)) != SW_WORK_DONE;) {
    run_follow_up(step);
  }
}

static sw_node_id some_node(sw_node_id top) {
  sw_node_id id = top;
  for (uint32_t hops = below(12); hops > 0 && sw_tree_next(&sim.roots.nodes, id, top); hops--) {
    id = sw_tree_next(&sim.roots.nodes, id, top);
  }
  return id;
}

static void ping(sw_root_id id) {
  sw_roots_ping(&sim.roots, id, sim.root[id].awaited);
  sim.root[id].awaited = 0;
}

static void change_root(sw_root_id id) {
  static const sw_lanes lanes[] = {SW_LANE_SYNC, SW_LANE_CONTINUOUS, SW_LANE_DEFAULT, SW_LANE_IDLE};
  sw_node_id top = sw_root_at(&sim.roots, id)->top;
  sw_node_id node = some_node(top);
  uint32_t choice = below(40);
  if (choice == 0) {
    sw_roots_free(&sim.roots, id);
    sim.root[id].alive = false;
    sim.root[id].tasks = 0;
  } else if (choice < 3 && node != top) {
    sw_roots_remove_node(&sim.roots, id, node);
  } else if (choice < 7) {
    ping(id);
  } else if (choice < 17) {
    CHECK(sw_tree_add(&sim.roots.nodes, node));
  } else {
    sw_lanes lane = below(2) ? lanes[below(4)]
                             : sw_roots_choose_lane(&sim.roots, SW_SCOPE_TRANSITION, SW_EVENT_OTHER,
                                                    SW_PRIORITY_NORMAL);
    CHECK(sw_roots_update(&sim.roots, id, node, lane));
  }
}

static void change_something(void) {
  sw_root_id id = 1 + below(MOST_ROOTS);
  if (sim.root[id].alive) {
    change_root(id);
  } else {
    id = sw_roots_create(&sim.roots, below(2) ? SW_TIMING_REACT_18 : SW_TIMING_REACT_19);
    sim.root[id].alive = true;
  }
  run_follow_ups();
}

static void render_node(void) {
  sw_node_outcome outcome = below(3) ? SW_NODE_DONE : SW_NODE_UNFINISHED;
  if (!sim.calm && below(10) == 0) {
    outcome = SW_NODE_SUSPENDED;
    sim.root[sim.roots.render.root].awaited |= sim.roots.render.lanes;
  }
  if (!sim.calm && below(20) == 0) {
    outcome = SW_NODE_LEFT_OUT;
  }
  sim.now += below(200);
  sw_work_report(&sim.roots, outcome);
}

static sw_work_step run_work_loop(void) {
  for (;;) {
    sw_work_step step = sw_work_next(&sim.roots);
    if (step == SW_WORK_DONE || step == SW_WORK_CONTINUE) {
      return step;
    }
    CHECK(!sw_work_begin_flush(&sim.roots));
    if (step == SW_WORK_RENDER_NODE) {
      render_node();
    } else if (step == SW_WORK_ASK_YIELD && below(3) == 0) {
      sw_work_pause(&sim.roots);
    } else if (step == SW_WORK_COMMIT && !sim.calm && below(2) == 0) {
      change_something();
    } else {
      run_follow_up(step);
    }
  }
}

static void run_microtasks(void) {
  while (sim.microtask) {
    sim.microtask = false;
    CHECK(sw_work_begin_pass(&sim.roots, below(20) == 0));
    run_work_loop();
  }
}

/* The running task stays counted, so that a cancel of it is not taken for one of another. */
static void run_task(sw_root_id id) {
  if (sim.root[id].tasks == 0) {
    return;
  }
  CHECK(sw_work_begin_task(&sim.roots, id, below(20) == 0));
  bool ends = run_work_loop() == SW_WORK_DONE;
  int in_slot = sim.root[id].alive && sw_root_at(&sim.roots, id)->slot.task != 0;
  if (ends && sim.root[id].tasks > in_slot) {
    sim.root[id].tasks--;
  }
}

static void check_tree(sw_root_id id) {
  const sw_root *root = sw_root_at(&sim.roots, id);
  const sw_pool *nodes = &sim.roots.nodes;
  for (sw_node_id at = root->top; at; at = sw_tree_next(nodes, at, root->top)) {
    const sw_node *node = sw_node_at(nodes, at);
    sw_lanes within = node->lanes | node->child_lanes;
    sw_lanes held = node->held_lanes | node->held_child_lanes;
    CHECK(((within | held) & ~root->lane_state.sets.pending) == 0);
    CHECK(held == 0 || sim.roots.render.root == id);
    if (node->parent) {
      const sw_node *parent = sw_node_at(nodes, node->parent);
      CHECK((within & ~parent->child_lanes) == 0 && (held & ~parent->held_child_lanes) == 0);
    }
  }
}

static void settle(sw_root_id id) {
  ping(id);
  run_follow_ups();
  for (int turn = 0; sim.microtask || sim.root[id].tasks > 0; turn++) {
    CHECK(turn < 10000);
    run_microtasks();
    run_task(id);
  }
  CHECK(sw_root_at(&sim.roots, id)->lane_state.sets.pending == 0);
  check_tree(id);
}

static void simulate(uint32_t seed) {
  sim = (struct simulation){.seed = seed};
  sw_roots_init(&sim.roots, (sw_allocator){resize_within_budget, NULL});
  for (int turn = 0; turn < 300; turn++) {
    sw_root_id id = 1 + below(MOST_ROOTS);
    if (below(2)) {
      change_something();
    } else if (below(10) == 0) {
      CHECK(sw_work_begin_flush(&sim.roots));
      run_work_loop();
    } else {
      run_microtasks();
      run_task(id);
    }
    if (sim.root[id].alive) {
      check_tree(id);
    }
  }
  sim.calm = true;
  for (sw_root_id id = 1; id <= MOST_ROOTS; id++) {
    if (sim.root[id].alive) {
      settle(id);
    }
  }
  sw_roots_destroy(&sim.roots);
}

static void all_work_gets_done_and_the_trees_stay_sound(void) {
  for (uint32_t seed = 1; seed <= 500; seed++) {
    simulate(seed);
  }
}

static void running_out_of_memory_loses_nothing(void) {
  int budget = 0;
  sw_roots roots;
  sw_roots_init(&roots, (sw_allocator){resize_within_budget, &budget});
  CHECK(sw_roots_create(&roots, SW_TIMING_REACT_19) == 0);
  budget = 1;
  CHECK(sw_roots_create(&roots, SW_TIMING_REACT_19) == 0);
  budget = 1;
  sw_root_id id = sw_roots_create(&roots, SW_TIMING_REACT_19);
  CHECK(id == 1);

  sw_node_id top = sw_root_at(&roots, id)->top;
  sw_node_id first = sw_tree_add(&roots.nodes, top);
  CHECK(sw_roots_update(&roots, id, first, SW_LANE_DEFAULT));
  while (sw_tree_add(&roots.nodes, top)) {
  }
  budget = 1;
  CHECK(sw_tree_add(&roots.nodes, top));
  CHECK(sw_node_at(&roots.nodes, first)->lanes == SW_LANE_DEFAULT);
  sw_roots_destroy(&roots);
}

int main(void) {
  RUN(all_work_gets_done_and_the_trees_stay_sound);
  RUN(running_out_of_memory_loses_nothing);
  return 0;
}
