/* Reads its input as a program for the core, two bytes an instruction. The core and the model must
 * give the same answer to each, and the invariants must hold after it. */
#include <math.h>

#include "../c/check.h"
#include "../c/test_allocator.h"
#include "host.h"
#include "invariants.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct world {
  sw_core core;
  model model;
  host host;
  test_allocator memory;
  uint32_t most_pending;
  sw_slot highest_slot;
} world;

static void serve(world *w) {
  host_serve(&w->host, &w->core, &w->model);
}

/* Few distinct times, so that ties and exact deadlines are common. */
static void schedule(world *w, uint8_t choice) {
  static const double delays[] = {0, 0, 0, 0,   0,    0,   -1,       NAN,
                                  1, 2, 5, 250, 4750, 3e9, INFINITY, 1e-300};
  if (model_pending(&w->model) == MODEL_ROOM) {
    return;
  }
  int priority = choice % 7;
  double delay = delays[choice / 7 % COUNT(delays)];
  uint32_t refusals = w->memory.refusals;
  sw_slot slot = sw_core_schedule(&w->core, (sw_priority)priority, w->host.now, delay);
  if (slot == SW_NO_SLOT) {
    /* Only for want of memory, and with no dead entry left to make room. */
    CHECK(w->memory.refusals > refusals);
    CHECK(model_pending(&w->model) + 1 >= w->core.queues.pool.capacity);
    return;
  }
  CHECK(slot <= w->highest_slot + 1);
  w->highest_slot += slot > w->highest_slot;
  model_schedule(&w->model, slot, priority, w->host.now, delay);
  w->most_pending += model_pending(&w->model) > w->most_pending;
  CHECK(w->core.queues.pool.capacity <= 4 * w->most_pending + 66);
  w->host.time_last_told = w->host.now;
  serve(w);
}

static void cancel(world *w, uint8_t choice) {
  uint32_t pending = model_pending(&w->model);
  if (pending == 0) {
    return;
  }
  uint32_t at = pending - 1 - choice % pending;
  sw_slot slot = at < w->model.count ? w->model.tasks[at].slot : w->model.running.slot;
  sw_core_cancel(&w->core, slot);
  model_cancel(&w->model, slot);
  serve(w);
}

/* Also while a slice runs, as a host that re-enters does. */
static void begin_slice(world *w, uint8_t choice) {
  (void)choice;
  bool began = sw_core_begin_slice(&w->core, w->host.now);
  CHECK(began == model_begin_slice(&w->model, w->host.now));
  w->host.slice_posted = false;
}

/* At any point of a slice, as after a task that threw. */
static void end_slice(world *w, uint8_t choice) {
  (void)choice;
  if (w->model.in_slice) {
    sw_core_end_slice(&w->core);
    model_end_slice(&w->model);
    serve(w);
  }
}

static void step(world *w, uint8_t choice) {
  if (!w->model.in_slice) {
    begin_slice(w, choice);
  }
  sw_step actual = sw_core_next(&w->core, w->host.now);
  sw_step expected = model_next(&w->model, w->host.now);
  CHECK(actual.kind == expected.kind && actual.slot == expected.slot);
  w->host.time_last_told = w->host.now;
  if (actual.slot == SW_NO_SLOT) {
    end_slice(w, choice);
  }
}

static void put_back(world *w, uint8_t choice) {
  if (!w->model.in_slice) {
    return;
  }
  if (choice % 2) {
    sw_core_put_back(&w->core);
  } else {
    sw_core_continue(&w->core);
    w->model.task_continues = true;
  }
  model_put_back(&w->model);
}

/* Early, on time or late. */
static void fire_timer(world *w, uint8_t choice) {
  if (!w->host.timer_set) {
    return;
  }
  if (choice % 2 && isfinite(w->host.timer_target)) {
    w->host.now = w->host.timer_target;
  }
  w->host.timer_set = false;
  sw_core_timer_fired(&w->core);
  sw_slot slot;
  do {
    slot = sw_core_promote(&w->core, w->host.now);
    CHECK(slot == model_promote(&w->model, w->host.now));
  } while (slot != SW_NO_SLOT);
  w->host.time_last_told = w->host.now;
  serve(w);
}

static void move_clock(world *w, uint8_t choice) {
  static const double steps[] = {0.1, 1, 1, 2, 4, 5, 250, 4750, 5000, 1073741823, -0.1, -1, -5000};
  w->host.now += steps[choice % COUNT(steps)];
}

static void request_paint(world *w, uint8_t choice) {
  (void)choice;
  sw_core_request_paint(&w->core);
  w->model.paint_requested = true;
}

static void change_settings(world *w, uint8_t choice) {
  w->core.yield_when_overdue = w->model.yield_when_overdue = choice % 2;
  w->core.slice_length = w->model.slice_length = 1 + (choice >> 1) % 16;
}

static void set_failures(world *w, uint8_t choice) {
  w->memory.refuses_all = choice & 1;
  w->host.fails_once = choice & 2;
}

/* Bursts let a short input fill the pool, which is when it grows or is swept. */
static void burst(world *w, void (*action)(world *, uint8_t), uint8_t choice) {
  uint32_t seed = choice + 1U;
  for (int i = 0; i < choice % 64; i++) {
    action(w, (uint8_t)next_random(&seed));
  }
}

static void schedule_many(world *w, uint8_t choice) {
  burst(w, schedule, choice);
}

static void cancel_many(world *w, uint8_t choice) {
  burst(w, cancel, choice);
}

static void step_many(world *w, uint8_t choice) {
  burst(w, step, choice);
}

static void (*const INSTRUCTIONS[])(world *, uint8_t) = {
    schedule,     cancel,        begin_slice, end_slice,     step,
    put_back,     fire_timer,    move_clock,  request_paint, change_settings,
    set_failures, schedule_many, cancel_many, step_many,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  world w = {.model = {.slice_length = 5, .slice_start = -1}};
  sw_core_init(&w.core, allocator_of(&w.memory));
  /* The ids wrap within the first hundred tasks. */
  w.core.next_id = UINT32_MAX - (uint32_t)(size % 100);

  for (size_t at = 0; at + 1 < size; at += 2) {
    INSTRUCTIONS[data[at] % COUNT(INSTRUCTIONS)](&w, data[at + 1]);
    CHECK(sw_core_should_yield(&w.core, w.host.now) == model_should_yield(&w.model, w.host.now));
    check_invariants(&w.core, &w.model);
  }

  sw_core_destroy(&w.core);
  CHECK(w.memory.blocks == 0);
  return 0;
}
