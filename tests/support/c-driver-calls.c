/* More of the driver, for a build that can switch stacks: exports that talk to JavaScript. */
#include <emscripten/emscripten.h>
#include <errno.h>
#include <fcntl.h>
#include <slicewise/promise.h>
#include <unistd.h>

extern sw_scheduler *scheduler;
static sw_handle last_relay;

/* clang-format off */
EM_ASYNC_JS(double, sleep_in_js, (void), { return Module['sleep'](); })
EM_JS(void, on_tick, (void), { Module['tick'](); })
/* clang-format on */

/* sleeper() gives the result of `Module.sleep()`. */
static void sleeper(sw_scheduler *own, sw_call *call) {
  (void)own;
  sw_set_result_number(call, sleep_in_js());
}

/* relay(name, letters, number, text, bytes) awaits a function, and gives its value. It sends the
 * outcome, and fails with the message of a rejection. */
static void relay(sw_scheduler *own, sw_call *call) {
  static const char *const outcomes[] = {"value", "rejected", "cancelled"};
  last_relay = call->handle;
  sw_answer answer = sw_await(call, call->args[0].text, call->args[1].text, &call->args[2]);
  sw_send_text(call, outcomes[answer.outcome]);
  if (answer.outcome == SW_AWAIT_REJECTED) {
    sw_fail(own, answer.value.text);
  } else if (answer.kind == 'n') {
    sw_set_result_number(call, answer.value.number);
  } else if (answer.kind == 's') {
    sw_set_result_text(call, answer.value.text);
  } else if (answer.kind == 'b') {
    sw_set_result_bytes(call, answer.value.bytes, answer.value.size);
  }
}

static sw_progress relay_in_task(sw_scheduler *own, sw_call *call) {
  relay(own, call);
  return SW_DONE;
}

/* relayThenWait(...) is relay, and then waits for a wake. */
static void relay_then_wait(sw_scheduler *own, sw_call *call) {
  relay(own, call);
  sw_wait(own);
}

/* count(steps, total) calls `Module.tick()` in each step, sends the step's number as a byte, and
 * reports it. The result is how much of its stack was left. */
static void count(sw_scheduler *own, sw_call *call) {
  for (int step = 1; step <= (int)call->args[0].number && !sw_yield(own); step++) {
    on_tick();
    unsigned char byte = (unsigned char)step;
    sw_send_bytes(call, &byte, 1);
    sw_report_progress(call, step, call->args[1].number);
  }
  sw_set_result_number(call, (double)sw_stack_left(own));
}

void __sanitizer_cov_trace_pc(void); /* NOLINT(bugprone-reserved-identifier) */

void run_hooked_code(void) {
  for (int step = 0; step < 600; step++) {
    __sanitizer_cov_trace_pc();
  }
}

/* Whether fsync works on a file in memory, and refuses that file once it is closed. */
EMSCRIPTEN_KEEPALIVE bool sync_a_file(void) {
  int file = open("/tmp/file", O_CREAT | O_WRONLY, 0600);
  bool synced = write(file, "text", 4) == 4 && fsync(file) == 0;
  close(file);
  return synced && fsync(file) == -1 && errno == EBADF;
}

EMSCRIPTEN_KEEPALIVE bool wake_relay(void) {
  return sw_wake(scheduler, last_relay);
}

EMSCRIPTEN_KEEPALIVE bool cancel_relay(void) {
  return sw_cancel(scheduler, last_relay);
}

EMSCRIPTEN_KEEPALIVE void export_calls(void) {
  sw_export_job(scheduler, "sleeper", "", sleeper, NULL);
  sw_export_job(scheduler, "relay", "ssnsb", relay, NULL);
  sw_export_job(scheduler, "relayThenWait", "ssnsb", relay_then_wait, NULL);
  sw_export_task(scheduler, "relayInTask", "ssnsb", relay_in_task, NULL);
  sw_export_job(scheduler, "count", "nn", count, NULL);
}
