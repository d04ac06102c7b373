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

/* Only for want of memory, and with no dead entry left to make room. */
static void check_refusal(const world *w, uint32_t refusals_before) {
  CHECK(w->memory.refusals > refusals_before);
  CHECK(w->model.count + 1 >= w->core.queues.pool.capacity);
}

static void check_new_slot(world *w, sw_slot slot) {
  CHECK(slot <= w->highest_slot + 1);
  w->highest_slot += slot > w->highest_slot;
  w->most_pending += w->model.count > w->most_pending;
  CHECK(w->core.queues.pool.capacity <= 4 * w->most_pending + 66);
}

/* Few distinct times, so that ties and exact deadlines are common. */
static void schedule_as(world *w, sw_task_kind kind, uint8_t choice) {
  static const double delays[] = {0, 0, 0, 0,   0,    0,   -1,       NAN,
                                  1, 2, 5, 250, 4750, 3e9, INFINITY, 1e-300};
  if (w->model.count == MODEL_ROOM) {
    return;
  }
  int priority = choice % 7;
  double delay = delays[choice / 7 % COUNT(delays)];
  uint32_t refusals = w->memory.refusals;
  sw_slot slot = sw_core_schedule_as(&w->core, kind, (sw_priority)priority, w->host.now, delay);
  if (slot == SW_NO_SLOT) {
    check_refusal(w, refusals);
    return;
  }
  model_schedule(&w->model, slot, kind, priority, w->host.now, delay);
  check_new_slot(w, slot);
  w->host.time_last_told = w->host.now;
  serve(w);
}

static sw_task_kind kind_of_job(uint8_t choice) {
  return choice < 128 ? SW_FRESH_JOB : SW_PAUSED_JOB;
}

static void schedule(world *w, uint8_t choice) {
  schedule_as(w, SW_PLAIN_TASK, choice);
}

static void schedule_job(world *w, uint8_t choice) {
  schedule_as(w, choice < 64 ? SW_NEW_JOB : kind_of_job(choice), choice);
}

/* A task in any state; null when there is none. */
static model_task *pick(world *w, uint8_t choice) {
  uint32_t count = w->model.count;
  return count == 0 ? NULL : &w->model.tasks[count - 1 - choice % count];
}

static void cancel(world *w, uint8_t choice) {
  model_task *task = pick(w, choice);
  if (task != NULL) {
    sw_core_cancel(&w->core, task->slot);
    model_cancel(&w->model, task);
    serve(w);
  }
}

static void wake(world *w, uint8_t choice) {
  model_task *task = pick(w, choice);
  if (task != NULL) {
    sw_core_wake(&w->core, task->slot, kind_of_job(choice), w->host.now);
    if (task->state == SW_TASK_WAITING) {
      w->host.time_last_told = w->host.now;
    }
    model_wake(&w->model, task, kind_of_job(choice), w->host.now);
    serve(w);
  }
}

static void set_priority(world *w, uint8_t choice) {
  model_task *task = pick(w, choice / 5);
  if (task == NULL) {
    return;
  }
  int priority = 1 + choice % 5;
  uint32_t refusals = w->memory.refusals;
  sw_slot slot = sw_core_set_priority(&w->core, task->slot, (sw_priority)priority);
  if (slot == SW_NO_SLOT) {
    check_refusal(w, refusals);
    return;
  }
  task->slot = slot;
  model_set_priority(task, priority);
  check_new_slot(w, slot);
}

/* Also while a slice runs, as a host that re-enters does. */
static void begin_slice(world *w, uint8_t choice) {
  (void)choice;
  bool began = sw_core_begin_slice(&w->core, w->host.now);
  CHECK(began == model_begin_slice(&w->model, w->host.now));
  w->host.slice_posted &= !began;
}

static void begin_last_slice(world *w, uint8_t choice) {
  (void)choice;
  CHECK(sw_core_begin_last_slice(&w->core, w->host.now) ==
        model_begin_last_slice(&w->model, w->host.now));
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

static void end_turn(world *w, uint8_t choice) {
  if (w->model.in_slice) {
    sw_ending ending = (sw_ending)(choice % 4);
    sw_core_end_turn(&w->core, ending, w->host.now);
    model_end_turn(&w->model, ending, w->host.now);
  }
}

static void take_turn(world *w, uint8_t choice) {
  step(w, choice);
  end_turn(w, choice);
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

static void give_input(world *w, uint8_t choice) {
  bool is_scroll = choice % 4 == 0;
  sw_core_input_came(&w->core, is_scroll, w->host.now);
  if (!is_scroll) {
    w->model.last_input = w->host.now;
  }
}

static void change_settings(world *w, uint8_t choice) {
  w->core.yield_when_overdue = w->model.yield_when_overdue = choice % 2;
  w->core.slice_length = w->model.slice_length = 1 + (choice >> 1) % 16;
}

static void set_failures(world *w, uint8_t choice) {
  w->memory.refuses_all = choice & 1;
  w->host.fails_once = choice & 2;
}

static void resume(world *w, uint8_t choice) {
  sw_priority priority = (sw_priority)(1 + choice % 5);
  bool another_goes = choice % 7 == 0;
  CHECK(sw_core_may_resume(&w->core, w->host.now, priority, another_goes) ==
        model_may_resume(&w->model, w->host.now, priority, another_goes));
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

static void schedule_many_jobs(world *w, uint8_t choice) {
  burst(w, schedule_job, choice);
}

static void take_many_turns(world *w, uint8_t choice) {
  burst(w, take_turn, choice);
}

static void set_many_priorities(world *w, uint8_t choice) {
  burst(w, set_priority, choice);
}

static void (*const INSTRUCTIONS[])(world *, uint8_t) = {
    schedule,     cancel,           begin_slice,        end_slice,       step,
    end_turn,     fire_timer,       move_clock,         request_paint,   change_settings,
    set_failures, schedule_many,    cancel_many,        step_many,       schedule_job,
    wake,         set_priority,     schedule_many_jobs, take_many_turns, set_many_priorities,
    resume,       begin_last_slice, give_input,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  world w = {.model = {.slice_length = 5, .last_input = -INFINITY, .slice_start = -1}};
  sw_core_init(&w.core, allocator_of(&w.memory));
  /* The ids wrap within the first hundred tasks. */
  w.core.next_id = UINT32_MAX - (uint32_t)(size % 100);

  for (size_t at = 0; at + 1 < size; at += 2) {
    INSTRUCTIONS[data[at] % COUNT(INSTRUCTIONS)](&w, data[at + 1]);
    CHECK(sw_core_should_yield(&w.core, w.host.now) == model_should_yield(&w.model, w.host.now));
    CHECK(sw_core_kind_to_queue(&w.core, w.host.now) == model_kind_to_queue(&w.model, w.host.now));
    check_invariants(&w.core, &w.model);
  }

  sw_core_destroy(&w.core);
  CHECK(w.memory.blocks == 0);
  return 0;
}
