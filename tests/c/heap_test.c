#include "check.h"
#include "scheduler/heap.h"

enum {
  ROOM = 2000
};

typedef struct fixture {
  sw_task tasks[ROOM + 1];
  sw_slot cells[ROOM];
  sw_heap heap;
} fixture;

static fixture f;

/* Slots and ids count from 1, in the order of the keys. */
static void fill(const double *keys, uint32_t count) {
  f.heap = (sw_heap){.cells = f.cells};
  for (sw_slot slot = 1; slot <= count; slot++) {
    f.tasks[slot] = (sw_task){.sort_index = keys[slot - 1], .id = slot};
    sw_heap_push(&f.heap, f.tasks, slot);
  }
}

static sw_slot pop(void) {
  sw_slot first = sw_heap_first(&f.heap);
  sw_heap_pop(&f.heap, f.tasks);
  return first;
}

static void check_array(const double *keys, uint32_t count) {
  CHECK(f.heap.count == count);
  for (uint32_t i = 0; i < count; i++) {
    CHECK(f.tasks[f.cells[i]].sort_index == keys[i]);
  }
}

static void a_pushed_task_rises(void) {
  fill((double[]){30, 20, 10}, 3);
  check_array((double[]){10, 30, 20}, 3);
}

static void popping_gives_sorted_order(void) {
  const double keys[] = {10, 30, 20, 40, 50};
  fill(keys, 5);
  check_array(keys, 5);
  for (int expected = 10; expected <= 50; expected += 10) {
    CHECK(f.tasks[pop()].sort_index == expected);
  }
  CHECK(sw_heap_first(&f.heap) == SW_NO_SLOT);
}

static void ties_go_to_the_smaller_id(void) {
  fill((double[]){5100, 350, 350}, 3);
  CHECK(pop() == 2);
  CHECK(pop() == 3);
  CHECK(pop() == 1);
}

static void random_keys_come_out_sorted_and_stable(void) {
  static double keys[ROOM];
  uint32_t seed = 1;
  for (int i = 0; i < ROOM; i++) {
    keys[i] = next_random(&seed) % 100;
  }
  fill(keys, ROOM);
  sw_slot before = pop();
  for (int i = 1; i < ROOM; i++) {
    sw_slot slot = pop();
    CHECK(keys[before - 1] < keys[slot - 1] ||
          (keys[before - 1] == keys[slot - 1] && before < slot));
    before = slot;
  }
  CHECK(f.heap.count == 0);
}

int main(void) {
  RUN(a_pushed_task_rises);
  RUN(popping_gives_sorted_order);
  RUN(ties_go_to_the_smaller_id);
  RUN(random_keys_come_out_sorted_and_stable);
  return 0;
}
