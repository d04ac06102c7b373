/* The Emscripten host with a queue of its own. */
#include <emscripten/emscripten.h>
#include <slicewise/emscripten.h>

#include "imports.h"
#include "library/hosts/default_allocator.h"
#include "library/hosts/own_queue.h"

typedef struct event_loop_host {
  sw_own_queue queue;
  sw_js_wait slice;
  sw_js_wait timer;
  sw_js_wait frame;
  sw_js_wait input;
  sw_js_wait keep_alive; /* keeps the runtime alive for tasks that wait for sw_wake */
  bool ignore_frames;
} event_loop_host;

static void carry_out_request(sw_own_queue *queue);

static double now(const sw_own_queue *queue) {
  (void)queue;
  return emscripten_get_now();
}

static void recover(sw_scheduler *scheduler) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  if (scheduler->running != SW_NO_INDEX) {
    /* Keeps the task's slot until the runner removes it. */
    sw_core_end_turn(&queue->core, SW_ENDING_WAIT, now(queue));
  }
  sw_core_end_slice(&queue->core);
  carry_out_request(queue);
  sw_runner_recover(scheduler);
}

static void run_slice(sw_scheduler *scheduler) {
  event_loop_host *host = (event_loop_host *)scheduler;
  host->slice = SW_NO_WAIT;
  sw_runner_enter(scheduler);
  sw_own_queue_run_slice(&host->queue, now(&host->queue));
  carry_out_request(&host->queue);
  sw_runner_leave(scheduler);
}

static void on_timer(sw_scheduler *scheduler) {
  event_loop_host *host = (event_loop_host *)scheduler;
  host->timer = SW_NO_WAIT;
  sw_own_queue_timer_fired(&host->queue);
  carry_out_request(&host->queue);
}

static void on_frame(sw_scheduler *scheduler, double age) {
  event_loop_host *host = (event_loop_host *)scheduler;
  double time = now(&host->queue);
  host->frame = SW_NO_WAIT;
  sw_core_frame_came(&host->queue.core, time - age, time);
  carry_out_request(&host->queue);
}

static void on_visibility_change(sw_scheduler *scheduler) {
  carry_out_request((sw_own_queue *)scheduler);
}

static void update_frames(event_loop_host *host) {
  sw_core *core = &host->queue.core;
  bool keeps =
      !host->ignore_frames && core->queues.ready_count[SW_KEEPS_FRAMES] > 0 && sw_js_frames_come();
  core->keep_frames = keeps ? SW_KEEP_FRAMES_JOBS : SW_KEEP_FRAMES_NONE;
  /* In a hidden page, a requested frame would keep the runtime alive after the last task. */
  if (host->frame != SW_NO_WAIT && sw_queues_live(&core->queues) == 0) {
    sw_js_cancel(host->frame);
    host->frame = SW_NO_WAIT;
    sw_core_frame_came(core, core->latest_time, core->latest_time);
  }
}

static void on_input(sw_scheduler *scheduler, int is_scroll) {
  sw_own_queue *queue = (sw_own_queue *)scheduler;
  sw_core_input_came(&queue->core, is_scroll, now(queue));
}

/* Not during a slice, in which the one job that there is runs and so is not ready. */
static void update_input(event_loop_host *host) {
  const sw_core *core = &host->queue.core;
  if (core->in_slice) {
    return;
  }
  if (!sw_core_has_long_work(core)) {
    sw_js_cancel(host->input);
    host->input = SW_NO_WAIT;
  } else if (host->input == SW_NO_WAIT) {
    host->input = sw_js_listen_for_input(&host->queue.scheduler, on_input);
  }
}

static void update_keep_alive(event_loop_host *host) {
  const sw_core *core = &host->queue.core;
  bool needed = core->queues.waiting > 0;
  if (needed && host->keep_alive == SW_NO_WAIT) {
    host->keep_alive = sw_js_keep_alive();
  } else if (!needed && host->keep_alive != SW_NO_WAIT) {
    sw_js_cancel(host->keep_alive);
    host->keep_alive = SW_NO_WAIT;
  }
}

static void carry_out_request(sw_own_queue *queue) {
  event_loop_host *host = (event_loop_host *)queue;
  update_keep_alive(host);
  update_frames(host);
  update_input(host);
  sw_request request = sw_core_request(&queue->core);
  if (request == SW_REQUEST_FRAME) {
    host->frame = sw_js_request_frame(&queue->scheduler, on_frame, on_visibility_change, recover);
    request = sw_core_request(&queue->core);
  }
  if (request == SW_REQUEST_SLICE) {
    host->slice = sw_js_request_slice(&queue->scheduler, run_slice, recover);
  } else if (request == SW_REQUEST_SET_TIMER) {
    double delay = sw_core_timer_delay(&queue->core, now(queue));
    sw_js_cancel(host->timer);
    host->timer = sw_js_set_timer(&queue->scheduler, on_timer, recover, delay);
  } else if (request == SW_REQUEST_RELEASE_TIMER) {
    /* Not left set, since it could fire after the runtime has exited. */
    sw_js_cancel(host->timer);
    host->timer = SW_NO_WAIT;
    sw_core_timer_fired(&queue->core);
  }
}

static void destroy(sw_own_queue *queue) {
  event_loop_host *host = (event_loop_host *)queue;
  sw_js_cancel(host->slice);
  sw_js_cancel(host->frame);
  sw_js_cancel(host->input);
  sw_js_cancel(host->timer);
}

sw_status sw_emscripten_create(const sw_emscripten_options *options, sw_scheduler **scheduler) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  *scheduler = NULL;
  sw_emscripten_options chosen = options != NULL ? *options : (sw_emscripten_options){0};
  sw_host event_loop = {.now = now,
                        .changed = carry_out_request,
                        .destroy = destroy,
                        .has_exited = sw_js_has_exited,
                        .runs_by_itself = true};
  sw_status status =
      sw_own_queue_create(sw_allocator_or_default(chosen.allocator), sizeof(event_loop_host),
                          event_loop, chosen.slice_ms, scheduler);
  if (status == SW_OK) {
    event_loop_host *host = (event_loop_host *)*scheduler;
    host->slice = SW_NO_WAIT;
    host->timer = SW_NO_WAIT;
    host->frame = SW_NO_WAIT;
    host->input = SW_NO_WAIT;
    host->keep_alive = SW_NO_WAIT;
    host->ignore_frames = chosen.ignore_frames;
  }
  return status;
}
