/* What a running call and JavaScript tell each other: results, data, progress and awaits. */
#include <string.h>

#include "call.h"
#include "library/runner/turns.h"

typedef const void *(*receive_fn)(sw_open_call *call, sw_await_outcome outcome, char kind,
                                  double number, size_t size);

/* A value goes to JavaScript as the letter of its kind, its number, its address and its size. */
void sw_js_set_result(sw_call *call, char kind, double number, const void *address, size_t size);
void sw_js_send(sw_call *call, char kind, double number, const void *address, size_t size);
void sw_js_add_argument(sw_call *call, char kind, double number, const void *address, size_t size);
void sw_js_report_progress(sw_call *call, double done, double total);

/* Calls a function with the arguments that were added. False if the call has settled. */
bool sw_js_await(sw_call *call, const char *name, receive_fn receive);

void sw_set_result_number(sw_call *call, double number) {
  sw_js_set_result(call, 'n', number, NULL, 0);
}

void sw_set_result_text(sw_call *call, const char *text) {
  sw_js_set_result(call, 's', 0, text, 0);
}

void sw_set_result_bytes(sw_call *call, const void *bytes, size_t size) {
  sw_js_set_result(call, 'b', 0, bytes, size);
}

void sw_send_text(sw_call *call, const char *text) {
  sw_js_send(call, 's', 0, text, 0);
}

void sw_send_bytes(sw_call *call, const void *bytes, size_t size) {
  sw_js_send(call, 'b', 0, bytes, size);
}

void sw_report_progress(sw_call *call, double done, double total) {
  sw_js_report_progress(call, done, total);
}

static sw_answer rejection(const char *message) {
  return (sw_answer){.outcome = SW_AWAIT_REJECTED,
                     .kind = 's',
                     .value = {.text = message, .size = strlen(message)}};
}

/* Returns the room for the answer's bytes, or null when there is no memory. */
static const void *receive(sw_open_call *call, sw_await_outcome outcome, char kind, double number,
                           size_t size) {
  sw_runner_free(call->scheduler, (void *)call->answer.value.text);
  call->answer = (sw_answer){outcome, kind, sw_allocate_argument(call->scheduler, number, size)};
  call->answered = true;
  sw_wake(call->scheduler, call->call.handle);
  return call->answer.value.text;
}

/* False if the job was cancelled first. */
static bool wait_for_answer(sw_open_call *call) {
  bool woken_by_user = false;
  while (!call->answered) {
    if (sw_wait(call->scheduler)) {
      return false;
    }
    woken_by_user |= !call->answered;
  }
  if (woken_by_user) {
    sw_wake(call->scheduler, call->call.handle); /* it was meant for the job's next sw_wait */
  }
  return true;
}

sw_answer sw_await(sw_call *call, const char *name, const char *parameters,
                   const sw_argument *args) {
  sw_open_call *open = (sw_open_call *)call;
  const sw_record *record = sw_runner_current(open->scheduler);
  if (record == NULL || record->job == NULL || record->data != open) {
    return rejection("sw_await works only in the job that sw_export_job runs for the call");
  }
  if (name == NULL || !sw_are_parameters(parameters) || (parameters[0] != '\0' && args == NULL)) {
    return rejection("sw_await needs a name, and an argument for each of the letters b, n and s");
  }
  const sw_answer cancelled = {.outcome = SW_AWAIT_CANCELLED};
  /* A loop of awaits that all end at once must still let the page in. */
  if (sw_yield(open->scheduler)) {
    return cancelled;
  }
  for (size_t i = 0; parameters[i] != '\0'; i++) {
    const void *address = parameters[i] == 's' ? (const void *)args[i].text : args[i].bytes;
    sw_js_add_argument(call, parameters[i], args[i].number, address, args[i].size);
  }
  open->answered = false;
  if (!sw_js_await(call, name, receive) || !wait_for_answer(open)) {
    return cancelled;
  }
  return open->answer.value.text != NULL ? open->answer
                                         : rejection(sw_status_message(SW_ERROR_NO_MEMORY));
}
