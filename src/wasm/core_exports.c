/* The functions of scheduler/core.h and scheduler/pace.h. Those that are always called together are
 * one export, since a call costs more than most of them do. */
#include "core_exports.h"

#include "export.h"
#include "memory.h"
#include "scheduler/pace.h"

sw_core sw_instance;

static int32_t tagged(uint32_t value, uint32_t tag) {
  return (int32_t)(value << SW_TAG_BITS | tag);
}

SW_EXPORT(request) sw_request request(void) {
  return sw_core_request(&sw_instance);
}

SW_EXPORT(init) void init(void) {
  sw_core_init(&sw_instance, sw_wasm_allocator());
}

SW_EXPORT(timeout) double timeout(sw_priority priority) {
  return sw_timeout(priority);
}

/* The slot, tagged with the request; or one of SW_REFUSED_. */
SW_EXPORT(schedule)
int32_t schedule(sw_task_kind kind, sw_priority priority, double now, double delay) {
  sw_slot slot = sw_core_schedule_as(&sw_instance, kind, priority, now, delay);
  if (slot == SW_NO_SLOT) {
    return sw_core_is_full(&sw_instance) ? SW_REFUSED_FULL : SW_REFUSED_NO_MEMORY;
  }
  /* Most tasks come in bursts, and are spared the call. */
  return tagged(slot, sw_core_has_slice(&sw_instance) ? SW_REQUEST_NOTHING : request());
}

SW_EXPORT(cancel) sw_request cancel(sw_slot slot) {
  sw_core_cancel(&sw_instance, slot);
  return request();
}

SW_EXPORT(wake) sw_request wake(sw_slot slot, sw_task_kind kind, double now) {
  sw_core_wake(&sw_instance, slot, kind, now);
  return request();
}

SW_EXPORT(setPriority) sw_slot set_priority(sw_slot slot, sw_priority priority) {
  return sw_core_set_priority(&sw_instance, slot, priority);
}

/* Of a task that is ready or running. */
SW_EXPORT(deadline) double deadline(sw_slot slot) {
  return sw_instance.queues.pool.tasks[slot].sort_index;
}

SW_EXPORT(pending) uint32_t pending(void) {
  return sw_core_pending(&sw_instance);
}

/* Ends the slice, also after a task threw. */
SW_EXPORT(endSlice) sw_request end_slice(void) {
  sw_core_end_slice(&sw_instance);
  return request();
}

/* Ends the running task's turn, and takes a step. Returns the step's slot, tagged with its kind. A
 * step that has no slot also ends the slice, and has the request in the slot's place. */
SW_EXPORT(next) int32_t next(sw_ending ending, double now) {
  sw_core_end_turn(&sw_instance, ending, now);
  sw_step step = sw_core_next(&sw_instance, now);
  return tagged(step.slot == SW_NO_SLOT ? end_slice() : step.slot, step.kind);
}

/* Begins a slice, and returns its first step as `next` does; or -1 during another slice. */
SW_EXPORT(beginSlice) int32_t begin_slice(double now, bool is_last) {
  bool began = is_last ? sw_core_begin_last_slice(&sw_instance, now)
                       : sw_core_begin_slice(&sw_instance, now);
  return began ? next(SW_ENDING_DONE, now) : -1;
}

SW_EXPORT(shouldYield) bool should_yield(double now) {
  return sw_core_should_yield(&sw_instance, now);
}

SW_EXPORT(mayResume) bool may_resume(double now, sw_priority priority, bool another_goes) {
  return sw_core_may_resume(&sw_instance, now, priority, another_goes);
}

SW_EXPORT(kindToQueue) sw_task_kind kind_to_queue(double now) {
  return sw_core_kind_to_queue(&sw_instance, now);
}

SW_EXPORT(batchSize) uint32_t batch_size(uint32_t size, uint32_t most, double elapsed) {
  return sw_next_batch_size(size, most, elapsed);
}

SW_EXPORT(batchLimit) uint32_t batch_limit(uint32_t most, double work) {
  return sw_batch_limit(most, work);
}

SW_EXPORT(rangeSize)
uint32_t range_size(uint32_t size, double elapsed, uint32_t other_size, double other_elapsed,
                    uint32_t most, double work, double now) {
  double time_left = sw_instance.slice_start + sw_core_slice_length(&sw_instance) - now;
  return sw_next_range_size((sw_range){size, elapsed}, (sw_range){other_size, other_elapsed}, most,
                            work, time_left);
}

SW_EXPORT(requestPaint) void request_paint(void) {
  sw_core_request_paint(&sw_instance);
}

SW_EXPORT(promote) sw_slot promote(double now) {
  return sw_core_promote(&sw_instance, now);
}

SW_EXPORT(requestFailed) void request_failed(void) {
  sw_core_request_failed(&sw_instance);
}

SW_EXPORT(timerDelay) double timer_delay(double now) {
  return sw_core_timer_delay(&sw_instance, now);
}

/* Call it once `promote` finds nothing. */
SW_EXPORT(timerFired) sw_request timer_fired(void) {
  sw_core_timer_fired(&sw_instance);
  return request();
}

SW_EXPORT(sliceLength) double slice_length(void) {
  return sw_core_slice_length(&sw_instance);
}

SW_EXPORT(setSliceLength) void set_slice_length(double length, double after_input) {
  sw_instance.slice_length = length;
  sw_instance.slice_after_input = after_input;
}

SW_EXPORT(setYieldWhenOverdue) void set_yield_when_overdue(bool yields) {
  sw_instance.yield_when_overdue = yields;
}

SW_EXPORT(setKeepFrames) void set_keep_frames(sw_keep_frames which) {
  sw_instance.keep_frames = which;
}

SW_EXPORT(frameCame) void frame_came(double began, double now) {
  sw_core_frame_came(&sw_instance, began, now);
}

SW_EXPORT(hasLongWork) bool has_long_work(void) {
  return sw_core_has_long_work(&sw_instance);
}

SW_EXPORT(inputCame) void input_came(bool is_scroll, double now) {
  sw_core_input_came(&sw_instance, is_scroll, now);
}

/* How long the latest slice waited for a frame. */
SW_EXPORT(frameWait) double frame_wait(void) {
  return sw_instance.frames.last_wait;
}
