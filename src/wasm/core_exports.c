/* Each export is the function of the same name in scheduler/core.h or scheduler/pace.h. */
#include "core_exports.h"

#include "export.h"
#include "memory.h"
#include "scheduler/pace.h"

sw_core sw_instance;

static uint32_t tagged(sw_slot slot, uint32_t tag) {
  return slot << SW_TAG_BITS | tag;
}

SW_EXPORT(init) void init(void) {
  sw_core_init(&sw_instance, sw_wasm_allocator());
}

SW_EXPORT(timeout) double timeout(sw_priority priority) {
  return sw_timeout(priority);
}

SW_EXPORT(request) sw_request request(void) {
  return sw_core_request(&sw_instance);
}

/* The slot, tagged with the request; or 0 when the task is refused. */
SW_EXPORT(schedule) uint32_t schedule(sw_priority priority, double now, double delay) {
  sw_slot slot = sw_core_schedule(&sw_instance, priority, now, delay);
  if (slot == SW_NO_SLOT) {
    return 0;
  }
  /* Most tasks come in bursts, and are spared the call. */
  return tagged(slot, sw_core_has_slice(&sw_instance) ? SW_REQUEST_NOTHING : request());
}

SW_EXPORT(cancel) sw_request cancel(sw_slot slot) {
  sw_core_cancel(&sw_instance, slot);
  return request();
}

SW_EXPORT(pending) uint32_t pending(void) {
  return sw_core_pending(&sw_instance);
}

SW_EXPORT(beginSlice) bool begin_slice(double now) {
  return sw_core_begin_slice(&sw_instance, now);
}

/* The step's slot, tagged with its kind. */
SW_EXPORT(next) uint32_t next(double now) {
  sw_step step = sw_core_next(&sw_instance, now);
  return tagged(step.slot, step.kind);
}

SW_EXPORT(putBack) void put_back(void) {
  sw_core_put_back(&sw_instance);
}

SW_EXPORT(continues) void continues(void) {
  sw_core_continue(&sw_instance);
}

SW_EXPORT(endSlice) void end_slice(void) {
  sw_core_end_slice(&sw_instance);
}

SW_EXPORT(shouldYield) bool should_yield(double now) {
  return sw_core_should_yield(&sw_instance, now);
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

SW_EXPORT(timerFired) void timer_fired(void) {
  sw_core_timer_fired(&sw_instance);
}

SW_EXPORT(setSliceLength) void set_slice_length(double length) {
  sw_instance.slice_length = length;
}

SW_EXPORT(setYieldWhenOverdue) void set_yield_when_overdue(bool yields) {
  sw_instance.yield_when_overdue = yields;
}

SW_EXPORT(nextBatchSize) uint32_t next_batch_size(uint32_t size, double elapsed) {
  return sw_next_batch_size(size, elapsed);
}
