#include "frames.h"

/* In milliseconds. */
static const double USUAL_INTERVAL = 1000.0 / 60;
static const double SHORTEST_INTERVAL = 4;
static const double LONGEST_WAIT = 50; /* more than a frame at 30 Hz */
static const double CHEAP_FRAME = 8;
static const double MOST_CARRIED = 100;
static const double SCROLL_LASTS = 250;
static const double LATE = 4; /* more than a frame takes to reach the page's thread */
static const double PROBE_PAUSE = 1000;
static const double RATIONING_REMEMBERED = 60000; /* not for ever: a busy machine looks the same */

/* Firefox lets a few frames pass before it begins to skip. */
static const unsigned ENOUGH_PASSES = 15;
static const unsigned ENOUGH_WAITS = 3;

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
  bool needed = now < frames->rationed_until || now >= frames->next_probe;
  if (!needed || frames->requested || frames->two_in_a_row) {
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
  /* A probe goes by the last slice's start, so that a long step is not taken for rationing. */
  bool is_due = (now < frames->rationed_until ? now : frames->slice_began - LATE) >= frames->due;
  if (!frames->requested || !is_due || now < frames->owed_until || now >= frames->wait_end) {
    return false;
  }
  if (!frames->waiting) {
    frames->waiting = true;
    frames->wait_start = now;
  }
  frames->wait_end = smaller(frames->wait_end, now + LONGEST_WAIT);
  return true;
}

/* No API tells the screen's rate, and skipped frames hide it. So each wait shrinks the interval a
 * little, until one starts before its frame has begun. It never exceeds the gap between two frames.
 */
static double next_interval(const sw_frames *frames, double began) {
  double guess = frames->interval;
  if (frames->waiting) {
    guess *= frames->wait_start < began ? 1.25 : 0.98;
  }
  return smaller(guess, began - frames->last_began);
}

static void probe(sw_frames *frames, double began, bool passed_a_slice) {
  if (frames->waiting && frames->wait_start >= began) {
    frames->passes = 0;
    if (++frames->waits == ENOUGH_WAITS) {
      frames->waits = 0;
      frames->rationed_until = began + RATIONING_REMEMBERED;
    }
  } else if (frames->passes == ENOUGH_PASSES) {
    frames->waits = 0;
    frames->next_probe = began + PROBE_PAUSE;
  } else {
    frames->passes = passed_a_slice ? frames->passes + 1 : 0;
  }
}

void sw_frames_came(sw_frames *frames, double began, double free_since, bool passed_a_slice) {
  /* After a key Firefox adds a frame, with the time of the frame before. It teaches nothing. */
  if (began - frames->last_began >= SHORTEST_INTERVAL) {
    frames->interval = next_interval(frames, began);
    if (began >= frames->rationed_until) {
      probe(frames, began, passed_a_slice);
    }
  }
  frames->requested = false;
  frames->last_began = began;
  frames->due = began + frames->interval;
  frames->two_in_a_row = frames->in_frame;
  frames->in_frame = true;
  frames->busy_since = larger(began, free_since);
}

void sw_frames_note_scroll(sw_frames *frames, double now) {
  frames->rationed_until = larger(frames->rationed_until, now + SCROLL_LASTS);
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
  frames->slice_began = now;
  frames->last_wait = frames->waiting ? now - frames->wait_start : 0;
  sw_frames_rest(frames);
}
