#include <slicewise/emscripten.h>
#include <slicewise/promise.h>
#include <stdlib.h>

typedef struct tally {
  size_t next;
  int lines;
} tally;

static sw_progress count_lines(sw_scheduler *scheduler, sw_call *call) {
  tally *t = call->state = call->state ? call->state : calloc(1, sizeof(tally));
  if (t == NULL) {
    sw_fail(scheduler, "out of memory");
    return SW_DONE;
  }
  while (t->next < call->args[0].size) {
    t->lines += call->args[0].bytes[t->next++] == '\n';
    if (t->next % 65536 == 0 && sw_should_yield(scheduler)) {
      return SW_PAUSE;
    }
  }
  sw_set_result_number(call, t->lines);
  return SW_DONE;
}

int main(void) {
  sw_scheduler *scheduler = NULL;
  sw_emscripten_create(NULL, &scheduler);
  return sw_export_task(scheduler, "countLines", "b", count_lines, free);
}
