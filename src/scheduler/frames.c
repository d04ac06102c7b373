#include "frames.h"

/* In milliseconds. */
static const double USUAL_INTERVAL = 1000.0 / 60;
static const double SHORTEST_INTERVAL = 4;
static const double LONGEST_WAIT = 50; /* more than a frame at 30 Hz */
static const double CHEAP_FRAME = 8;
static const double MOST_CARRIED = 100;

static double larger(double a, double b) {
  return a > b ? a : b;
}

static double smaller(double a, double b) {
  return a < b ? a : b;
}

void sw_frames_init(sw_frames *frames) {
  frames->interval = USUAL_INTERVAL;
}

bool sw_frames_request(sw_frames *frames, double now) {
  if (frames->requested || frames->two_in_a_row) {
    return false;
  }
  frames->requested = true;
  frames->wait_end = __builtin_inf();
  if (frames->due <= now) {
    frames->due = now + frames->interval;
  }
  return true;
}

bool sw_frames_wait(sw_frames *frames, double now) {
  if (!frames->requested || now < frames->due || now < frames->owed_until ||
      now >= frames->wait_end) {
    return false;
  }
  if (!frames->waiting) {
    frames->waiting = true;
    frames->wait_start = now;
  }
  frames->wait_end = smaller(frames->wait_end, now + LONGEST_WAIT);
  return true;
}

/* No API tells the screen's rate, and skipped frames hide it. So the interval shrinks slowly, until
 * a wait starts before its frame has begun. It never exceeds the gap between two frames. */
static double next_interval(const sw_frames *frames, double began) {
  bool waited_too_soon = frames->waiting && frames->wait_start < began;
  double guess = frames->interval * (waited_too_soon ? 1.25 : 0.98);
  return larger(smaller(guess, began - frames->last_began), SHORTEST_INTERVAL);
}

void sw_frames_came(sw_frames *frames, double began, double free_since) {
  frames->requested = false;
  frames->interval = next_interval(frames, began);
  frames->last_began = began;
  frames->due = began + frames->interval;
  frames->two_in_a_row = frames->in_frame;
  frames->in_frame = true;
  frames->busy_since = larger(began, free_since);
}

void sw_frames_rest(sw_frames *frames) {
  frames->in_frame = false;
  frames->two_in_a_row = false;
  frames->waiting = false;
}

void sw_frames_begin_slice(sw_frames *frames, double now) {
  if (frames->in_frame) {
    /* The browser may have begun this frame unasked, before the last one was paid for. */
    double carried = smaller(larger(frames->owed_until - frames->busy_since, 0), MOST_CARRIED);
    frames->owed_until = now + carried + (now - frames->busy_since - CHEAP_FRAME);
  }
  frames->last_wait = frames->waiting ? now - frames->wait_start : 0;
  sw_frames_rest(frames);
}
