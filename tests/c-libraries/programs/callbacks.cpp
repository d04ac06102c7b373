// A job calls JavaScript, which calls C++ back in several ways, and that code reaches sw_yield.
#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <slicewise/emscripten.h>
#include <slicewise/job.h>

#include <cstdio>

static sw_scheduler *scheduler;

static int use_up_slice_then_double(int number) {
  while (!sw_should_yield(scheduler)) {
  }
  sw_yield(scheduler);
  return 2 * number;
}

EMSCRIPTEN_BINDINGS(callbacks) {
  emscripten::function("twice", use_up_slice_then_double);
}

using callback = int (*)(int);

// clang-format off
EM_JS(int, by_embind, (), { return Module['twice'](21); })
EM_JS(int, by_pointer, (callback pointer), { return dynCall('ii', pointer, [21]); })
// clang-format on

static sw_progress say_paused(sw_scheduler * /*scheduler*/, void * /*data*/) {
  std::puts("paused");
  return SW_DONE;
}

static void job(sw_scheduler * /*scheduler*/, void * /*data*/) {
  sw_schedule(scheduler, SW_PRIORITY_NORMAL, say_paused, nullptr, nullptr, nullptr);
  try {
    std::printf("%d\n", by_embind());
    std::printf("%d\n", by_pointer(use_up_slice_then_double));
    std::printf("%d\n", use_up_slice_then_double(1));
  } catch (...) {
    std::puts("threw");
  }
}

int main() {
  sw_emscripten_create(nullptr, &scheduler);
  return sw_spawn(scheduler, SW_PRIORITY_NORMAL, job, nullptr, nullptr, nullptr);
}
