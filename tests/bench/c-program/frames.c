/* A job with a stack for the benchmark of frames. Its steps are those of the other sides. */
#include <emscripten/emscripten.h>
#include <slicewise/emscripten.h>
#include <slicewise/job.h>

/* clang-format off */
EM_JS(bool, step, (void), { return Module['step'](); })
EM_JS(void, finish, (void), { Module['finish'](); })
/* clang-format on */

static void work(sw_scheduler *scheduler, void *data) {
  (void)data;
  while (step()) {
    sw_yield(scheduler);
  }
  finish();
}

EMSCRIPTEN_KEEPALIVE
sw_status start(bool joins, bool ignore_frames) {
  sw_emscripten_options options = {.ignore_frames = ignore_frames};
  sw_scheduler *scheduler = NULL;
  sw_status status =
      joins ? sw_emscripten_join(NULL, &scheduler) : sw_emscripten_create(&options, &scheduler);
  return status != SW_OK ? status : sw_spawn(scheduler, SW_PRIORITY_NORMAL, work, NULL, NULL, NULL);
}
