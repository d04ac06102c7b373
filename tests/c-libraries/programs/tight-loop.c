/* A loop that is a single basic block, which clang would leave without a hook by default. */
#include <slicewise/emscripten.h>
#include <slicewise/promise.h>

static void mix(sw_scheduler *scheduler, sw_call *call) {
  (void)scheduler;
  unsigned steps = (unsigned)call->args[0].number;
  unsigned mixed = 1;
  for (unsigned i = 0; i < steps; i++) {
    mixed = (mixed ^ mixed >> 7) * 1664525 + i;
  }
  sw_set_result_number(call, mixed);
}

int main(void) {
  sw_scheduler *scheduler = NULL;
  sw_emscripten_join(NULL, &scheduler);
  return sw_export_job(scheduler, "mix", "n", mix, NULL);
}
