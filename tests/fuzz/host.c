#include "host.h"

#include "../c/check.h"

/* A timer must not be late. One that is early will do, unless it should have fired already. One
 * from before the last slice will not do. */
static bool timer_will_do(const host *h, const model *m, double start) {
  bool early = h->timer_target < start && h->timer_target >= h->time_last_told;
  return h->timer_set && h->timer_slice == m->slice && (h->timer_target == start || early);
}

static sw_request expected_request(const host *h, const model *m) {
  if (m->in_slice || h->slice_posted) {
    return SW_REQUEST_NOTHING;
  }
  if (model_first(m, SW_TASK_READY) != NULL) {
    return SW_REQUEST_SLICE;
  }
  const model_task *delayed = model_first(m, SW_TASK_DELAYED);
  if (delayed == NULL) {
    return h->timer_set && h->timer_held ? SW_REQUEST_RELEASE_TIMER : SW_REQUEST_NOTHING;
  }
  if (!timer_will_do(h, m, delayed->time)) {
    return SW_REQUEST_SET_TIMER;
  }
  return h->timer_held ? SW_REQUEST_NOTHING : SW_REQUEST_HOLD_TIMER;
}

static void set_timer(host *h, const sw_core *core, double start) {
  double delay = sw_core_timer_delay(core, h->now);
  if (start <= h->now) {
    CHECK(delay == 0);
  } else {
    CHECK(delay == (start - h->now < INT32_MAX ? start - h->now : INT32_MAX));
  }
  h->timer_set = true;
  h->timer_held = true;
  h->timer_target = start;
}

void host_serve(host *h, sw_core *core, const model *m) {
  sw_request request = sw_core_request(core);
  CHECK(request == expected_request(h, m));

  if (request == SW_REQUEST_SET_TIMER) {
    h->timer_set = false;
  }
  if (h->fails_once && (request == SW_REQUEST_SLICE || request == SW_REQUEST_SET_TIMER)) {
    h->fails_once = false;
    sw_core_request_failed(core);
    return;
  }

  if (request == SW_REQUEST_SLICE) {
    h->slice_posted = true;
  } else if (request == SW_REQUEST_SET_TIMER) {
    set_timer(h, core, model_first(m, SW_TASK_DELAYED)->time);
    h->timer_slice = m->slice;
  } else if (request != SW_REQUEST_NOTHING) {
    h->timer_held = request == SW_REQUEST_HOLD_TIMER;
  }
  CHECK(sw_core_request(core) == SW_REQUEST_NOTHING);
}
