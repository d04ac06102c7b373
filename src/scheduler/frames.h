/* The rule for frames. Ending a slice lets the browser paint, but does not make it paint: some
 * browsers ration frames, which means that they skip most of them while slices follow each other
 * without a rest. So:
 *
 *   1. While work that keeps frames is ready and frames are rationed, one frame is requested, and
 *      the host says when each frame began. At other times none is, because after a key Chromium
 *      holds every task until a requested frame has come.
 *   2. Until the next frame is due, slices follow each other at once.
 *   3. Once that frame is due, the next slice waits for it. The browser has the frame waiting by
 *      then, so almost no time is lost.
 *   4. The wait has an end, which no interruption moves. After a frame that did not come, no slice
 *      waits until one comes.
 *   5. Work is owed as much time as a frame took beyond 8 ms, and no slice waits until work has had
 *      that time.
 *   6. After two frames with no slice between them, no frame is requested until a slice has begun.
 *      A test's stand-in may deliver each frame at once, and would never let a slice in.
 *   7. Frames count as rationed during a scroll. At other times a probe finds out: a frame is
 *      requested, and waited for only once it is late. After 15 frames in a row have passed a slice
 *      by themselves, one probe a second is enough. Once 3 frames were late without such a row
 *      between them, frames count as rationed for a minute.
 *
 * core.h has the functions for callers. These are for the core. */
#ifndef SW_FRAMES_H
#define SW_FRAMES_H

#include <stdbool.h>

/* Which work waits for frames. An Immediate or UserBlocking plain task never does. */
typedef enum sw_keep_frames {
  SW_KEEP_FRAMES_NONE = 0,
  SW_KEEP_FRAMES_JOBS = 1, /* any work, while a job is ready */
  SW_KEEP_FRAMES_ALL = 2
} sw_keep_frames;

typedef struct sw_frames {
  bool requested;
  double interval; /* from frame to frame, as far as it has been learned */
  double last_began;
  double due;
  bool waiting; /* the next slice waits for the frame, since `wait_start` */
  double wait_start;
  double wait_end;   /* from then on, the requested frame is not waited for */
  double last_wait;  /* how long the latest slice waited; 0 if it did not */
  bool in_frame;     /* which has had the thread since `busy_since` */
  bool two_in_a_row; /* frames, with no slice between them */
  double busy_since;
  double owed_until;

  double rationed_until;
  double next_probe;
  double slice_began;
  unsigned passes; /* frames in a row that have passed a slice */
  unsigned waits;  /* frames that were late */
} sw_frames;

/* Prepares zeroed frames. */
void sw_frames_init(sw_frames *frames);

/* Whether a frame must be requested, by rules 1, 6 and 7. The request is taken as made. */
bool sw_frames_request(sw_frames *frames, double now);

/* Whether the next slice must wait for the requested frame, by rules 2 to 5 and 7. */
bool sw_frames_wait(sw_frames *frames, double now);

/* The requested frame has come. It began at `began`, and the thread was left to it at `free_since`.
 * `passed_a_slice` says that it came ahead of a slice that was requested. */
void sw_frames_came(sw_frames *frames, double began, double free_since, bool passed_a_slice);

/* Notes that the user scrolls. */
void sw_frames_note_scroll(sw_frames *frames, double now);

/* Notes that no work is held up by a frame. */
void sw_frames_rest(sw_frames *frames);

/* Notes that a slice begins, and applies rule 5. */
void sw_frames_begin_slice(sw_frames *frames, double now);

#endif
