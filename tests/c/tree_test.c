#include "check.h"
#include "lanes/row.h"
#include "lanes/walk.h"
#include "lanes_allocator.h"

static sw_pool nodes;

static sw_node_id plant(void) {
  sw_pool_init(&nodes, (sw_allocator){resize_within_budget, NULL}, sizeof(sw_node));
  return sw_tree_add(&nodes, 0);
}

typedef struct tally {
  int visits[3]; /* by sw_visit */
} tally;

static tally finish(sw_walk *walk) {
  tally counted = {{0}};
  while (walk->at) {
    sw_visit visit = sw_walk_visit(walk, &nodes);
    counted.visits[visit]++;
    if (visit == SW_VISIT_RENDER) {
      sw_walk_rendered(walk, &nodes);
    }
  }
  return counted;
}

static void one_update_among_a_million_nodes_goes_down_its_own_path(void) {
  /* Ten children each and six levels. Ids count from 1, level by level. */
  sw_node_id top = plant();
  for (sw_node_id child = 0; child < 1111110; child++) {
    CHECK(sw_tree_add(&nodes, top + child / 10) == top + child + 1);
  }
  sw_tree_mark(&nodes, 654321, SW_LANE_DEFAULT);
  sw_tree_mark(&nodes, 987654, SW_LANE_IDLE);

  sw_walk walk;
  sw_walk_start(&walk, top, SW_LANE_DEFAULT);
  tally counted = finish(&walk);
  CHECK(counted.visits[SW_VISIT_RENDER] == 1);
  CHECK(counted.visits[SW_VISIT_DESCEND] == 6);
  CHECK(counted.visits[SW_VISIT_SKIP] == 6 * 9);
  CHECK(sw_walk_commit(&walk, &nodes) == SW_LANE_IDLE);
  sw_pool_destroy(&nodes);
}

static void one_update_among_a_million_siblings_visits_no_other(void) {
  sw_node_id top = plant();
  for (int child = 0; child < 1000000; child++) {
    CHECK(sw_tree_add(&nodes, top) != 0);
  }
  for (sw_node_id id = 2; id < 1000000; id += 333333) {
    sw_tree_mark(&nodes, id, SW_LANE_DEFAULT);
    sw_walk walk;
    sw_walk_start(&walk, top, SW_LANE_DEFAULT);
    tally counted = finish(&walk);
    CHECK(counted.visits[SW_VISIT_RENDER] == 1);
    CHECK(counted.visits[SW_VISIT_SKIP] == 0);
    CHECK(sw_walk_commit(&walk, &nodes) == 0);
  }
  sw_pool_destroy(&nodes);
}

static void work_in_other_lanes_costs_a_walk_nothing(void) {
  sw_node_id top = plant();
  for (int child = 0; child < 10000; child++) {
    sw_tree_mark(&nodes, sw_tree_add(&nodes, top), SW_LANE_IDLE);
  }
  for (sw_node_id id = top + 2; id <= nodes.highest; id++) {
    sw_tree_mark(&nodes, top + 1, SW_LANE_SYNC);
    sw_tree_mark(&nodes, id, SW_LANE_SYNC);
    sw_walk walk;
    sw_walk_start(&walk, top, SW_LANE_SYNC);
    tally counted = finish(&walk);
    CHECK(counted.visits[SW_VISIT_RENDER] == 2 && counted.visits[SW_VISIT_SKIP] == 0);
    CHECK(sw_walk_commit(&walk, &nodes) == SW_LANE_IDLE);
  }
  sw_pool_destroy(&nodes);
}

static int deepest_row_entry(sw_node_id parent) {
  int deepest = 0;
  sw_node_id child = sw_node_at(&nodes, parent)->first_child;
  for (; child; child = sw_node_at(&nodes, child)->next_sibling) {
    int depth = 0;
    for (sw_node_id id = child; id; id = sw_node_at(&nodes, id)->row.above) {
      depth++;
    }
    deepest = depth > deepest ? depth : deepest;
  }
  return deepest;
}

static void the_index_of_a_row_stays_shallow(void) {
  for (sw_node_id stride = 2; stride <= 64; stride *= 2) {
    sw_node_id top = plant();
    for (int child = 0; child < 65536; child++) {
      sw_tree_add(&nodes, top);
    }
    CHECK(deepest_row_entry(top) <= 64);
    for (sw_node_id id = top + 1; id <= nodes.highest; id++) {
      if (id % stride != 0) {
        sw_tree_remove(&nodes, id);
      }
    }
    CHECK(deepest_row_entry(top) <= 64);
    sw_pool_destroy(&nodes);
  }
}

/* Compares the index with a look at each sibling in turn. */
static void check_row(sw_node_id parent, sw_lanes lanes) {
  sw_node_id expected = 0;
  sw_lanes between = 0;
  sw_node_id id = sw_node_at(&nodes, parent)->last_child;
  for (; id; id = sw_node_at(&nodes, id)->previous_sibling) {
    sw_lanes passed_over = 0;
    CHECK(sw_row_next(&nodes, id, lanes, &passed_over) == expected && passed_over == between);
    sw_lanes work = sw_node_work(&nodes, id);
    expected = work & lanes ? id : expected;
    between = work & lanes ? 0 : between | work;
  }
}

static void the_index_of_a_row_follows_random_changes(void) {
  uint32_t seed = 5;
  sw_node_id top = plant();
  sw_node_id row[200] = {0};
  for (int turn = 0; turn < 10000; turn++) {
    sw_node_id *child = &row[next_random(&seed) % 200];
    sw_lanes lane = 2U << next_random(&seed) % 6;
    uint32_t choice = next_random(&seed) % 20;
    if (*child == 0) {
      *child = sw_tree_add(&nodes, top);
    } else if (choice < 6) {
      sw_tree_remove(&nodes, *child);
      *child = 0;
    } else if (choice < 19) {
      sw_tree_mark(&nodes, choice % 2 ? *child : sw_tree_add(&nodes, *child), lane);
    } else {
      sw_walk walk;
      sw_walk_start(&walk, top, lane);
      finish(&walk);
      CHECK((sw_walk_commit(&walk, &nodes) & lane) == 0);
    }
    check_row(top, lane);
  }
  sw_pool_destroy(&nodes);
}

static void a_deep_tree_needs_no_stack_and_its_cells_are_used_again(void) {
  sw_node_id top = plant();
  for (int round = 0; round < 2; round++) {
    sw_node_id first = sw_tree_add(&nodes, top);
    sw_node_id last = first;
    for (int depth = 1; depth < 100000; depth++) {
      last = sw_tree_add(&nodes, last);
    }
    sw_tree_mark(&nodes, last, SW_LANE_SYNC);
    sw_walk walk;
    sw_walk_start(&walk, top, SW_LANE_SYNC);
    CHECK(finish(&walk).visits[SW_VISIT_DESCEND] == 100000);
    CHECK(sw_walk_commit(&walk, &nodes) == 0);
    sw_tree_remove(&nodes, first);
    CHECK(nodes.highest == 100001);
  }
  sw_pool_destroy(&nodes);
}

static void an_update_during_a_walk_waits_for_the_next(void) {
  sw_node_id top = plant();
  sw_node_id early = sw_tree_add(&nodes, top);
  sw_node_id late = sw_tree_add(&nodes, top);
  sw_tree_mark(&nodes, early, SW_LANE_IDLE);

  sw_walk walk;
  sw_walk_start(&walk, top, SW_LANE_IDLE);
  sw_walk_hold(&walk, &nodes, early, SW_LANE_IDLE);
  sw_walk_hold(&walk, &nodes, late, SW_LANE_IDLE);
  CHECK(finish(&walk).visits[SW_VISIT_RENDER] == 1);
  CHECK(sw_walk_commit(&walk, &nodes) == SW_LANE_IDLE);

  for (int attempt = 0; attempt < 2; attempt++) {
    sw_walk_start(&walk, top, SW_LANE_IDLE);
    CHECK(finish(&walk).visits[SW_VISIT_RENDER] == 2);
    sw_walk_drop(&walk, &nodes);
  }
  sw_pool_destroy(&nodes);
}

int main(void) {
  RUN(one_update_among_a_million_nodes_goes_down_its_own_path);
  RUN(one_update_among_a_million_siblings_visits_no_other);
  RUN(work_in_other_lanes_costs_a_walk_nothing);
  RUN(the_index_of_a_row_stays_shallow);
  RUN(the_index_of_a_row_follows_random_changes);
  RUN(a_deep_tree_needs_no_stack_and_its_cells_are_used_again);
  RUN(an_update_during_a_walk_waits_for_the_next);
  return 0;
}
