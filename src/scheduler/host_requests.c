/* When the core needs the host: at most one slice and one frame are requested, and at most one
 * timer is set. */
#include "core.h"

static const double NEVER = __builtin_inf();

/* Setting a host timer costs several times what a task does, and a debounce would set one on every
 * call. So one that fires early is kept: it finds nothing due, and is set again. But one that
 * should have fired by now may be lost (to a test's fake timers, say), and no later task relies on
 * it. Nor does a task rely on a timer from before the last slice: React's scheduler sets its timer
 * anew after every slice, so a test may clear the old one. */
static bool timer_serves(const sw_core *core, double start) {
  if (core->timer_state == SW_TIMER_UNSET || core->slice_since_timer) {
    return false;
  }
  return core->timer_due == start ||
         (core->timer_due < start && core->timer_due >= core->latest_time);
}

/* The timer is for the first delayed task, or for `wait_end` if that is earlier. */
static sw_request timer_request(sw_core *core, double wait_end) {
  sw_timer_state before = core->timer_state;
  sw_slot first = sw_queues_first_in(&core->queues, &core->queues.timers);
  double start = first == SW_NO_SLOT ? NEVER : core->queues.pool.tasks[first].sort_index;
  if (wait_end < start) {
    start = wait_end;
  } else if (first == SW_NO_SLOT) {
    if (before != SW_TIMER_HELD) {
      return SW_REQUEST_NOTHING;
    }
    core->timer_state = SW_TIMER_RELEASED;
    return SW_REQUEST_RELEASE_TIMER;
  }

  bool keep = timer_serves(core, start);
  core->timer_state = SW_TIMER_HELD;
  if (keep) {
    return before == SW_TIMER_HELD ? SW_REQUEST_NOTHING : SW_REQUEST_HOLD_TIMER;
  }
  core->timer_due = start;
  core->slice_since_timer = false;
  return SW_REQUEST_SET_TIMER;
}

bool sw_core_keeps_frames(const sw_core *core) {
  const uint32_t *ready = core->queues.ready_count;
  return (core->keep_frames != SW_KEEP_FRAMES_NONE && ready[SW_KEEPS_FRAMES] > 0) ||
         (core->keep_frames == SW_KEEP_FRAMES_ALL && ready[SW_MAY_WAIT] > 0);
}

sw_request sw_core_request(sw_core *core) {
  sw_frames *frames = &core->frames;
  const uint32_t *ready = core->queues.ready_count;
  bool keeps_frames = sw_core_keeps_frames(core);
  if (keeps_frames && sw_frames_request(frames, core->latest_time)) {
    return SW_REQUEST_FRAME;
  }
  /* The question comes again when that slice ends. */
  if (sw_core_has_slice(core)) {
    return SW_REQUEST_NOTHING;
  }

  double wait_end = NEVER;
  if (ready[SW_NEVER_WAITS] + ready[SW_MAY_WAIT] + ready[SW_KEEPS_FRAMES] == 0) {
    sw_frames_rest(frames);
  } else if (keeps_frames && ready[SW_NEVER_WAITS] == 0 &&
             sw_frames_wait(frames, core->latest_time)) {
    wait_end = frames->wait_end;
  } else {
    core->slice_requested = true;
    return SW_REQUEST_SLICE;
  }
  return timer_request(core, wait_end);
}

void sw_core_frame_came(sw_core *core, double began, double now) {
  /* A frame's time may come from another clock than the host's. */
  sw_frames_came(&core->frames, began < now ? began : now, core->latest_time,
                 core->slice_requested);
  core->latest_time = now;
}

void sw_core_input_came(sw_core *core, bool is_scroll, double now) {
  if (is_scroll) {
    sw_frames_note_scroll(&core->frames, now);
  } else {
    core->input_recent_until = now + SW_INPUT_IS_RECENT_MS;
  }
}

void sw_core_request_failed(sw_core *core) {
  if (core->slice_requested) {
    core->slice_requested = false;
  } else {
    core->timer_state = SW_TIMER_UNSET;
  }
}

double sw_core_timer_delay(const sw_core *core, double now) {
  double delay = core->timer_due - now;
  if (delay > INT32_MAX) {
    return INT32_MAX;
  }
  return delay > 0 ? delay : 0;
}

void sw_core_timer_fired(sw_core *core) {
  core->timer_state = SW_TIMER_UNSET;
}
