#include "frames.h"

/* In milliseconds. */
static const double USUAL_INTERVAL = 1000.0 / 60;
static const double SHORTEST_INTERVAL = 4;
static const double LONGEST_WAIT = 50; /* more than a frame at 30 Hz */

static double later(double a, double b) {
  return a > b ? a : b;
}

void sw_frames_init(sw_frames *frames) {
  frames->interval = USUAL_INTERVAL;
}

bool sw_frames_request(sw_frames *frames, double now) {
  if (frames->state != SW_FRAME_UNREQUESTED) {
    return false;
  }
  frames->state = SW_FRAME_REQUESTED;
  if (frames->due <= now) {
    frames->due = now + frames->interval;
  }
  return true;
}

double sw_frames_wait_end(const sw_frames *frames) {
  return frames->wait_start + LONGEST_WAIT;
}

bool sw_frames_wait(sw_frames *frames, double now) {
  if (frames->state != SW_FRAME_REQUESTED || now < frames->due) {
    return false;
  }
  if (!frames->waiting) {
    frames->waiting = true;
    frames->wait_start = now;
  }
  if (now < sw_frames_wait_end(frames)) {
    return true;
  }
  frames->state = SW_FRAME_MISSING;
  return false;
}

/* No API tells the screen's rate, and skipped frames hide it. So the interval shrinks slowly, until
 * a wait starts before its frame has begun. It never exceeds the gap between two frames. */
static double next_interval(const sw_frames *frames, double began) {
  bool waited_too_soon = frames->waiting && frames->wait_start < began;
  double guess = frames->interval * (waited_too_soon ? 1.25 : 0.98);
  double gap = began - frames->last_began;
  return later(guess < gap ? guess : gap, SHORTEST_INTERVAL);
}

void sw_frames_came(sw_frames *frames, double began, double free_since, bool work_is_ready) {
  frames->state = SW_FRAME_UNREQUESTED;
  if (work_is_ready) {
    frames->interval = next_interval(frames, began);
  }
  frames->last_began = began;
  frames->due = began + frames->interval;
  frames->owes_work = work_is_ready;
  frames->busy_since = later(began, free_since);
}

void sw_frames_begin_slice(sw_frames *frames, double now) {
  if (frames->owes_work) {
    frames->due = later(frames->due, now + (now - frames->busy_since) / 2);
  }
  frames->last_wait = frames->waiting ? now - frames->wait_start : 0;
  frames->owes_work = false;
  frames->waiting = false;
}
