// Uses <slicewise/scheduler.hpp> natively or under Emscripten, and prints what happens.
#include <cstdio>
#include <exception>
#include <memory>
#include <slicewise/scheduler.hpp>
#include <stdexcept>

using slicewise::scheduler_ref;

// Prints a word when it is destroyed. A lambda that holds one can only be moved.
static auto farewell(const char *word) {
  auto say = [](const char *text) { std::printf("%s\n", text); };
  return std::unique_ptr<const char, decltype(say)>(word, say);
}

static void queue_tasks(scheduler_ref scheduler) {
  scheduler.schedule([held = farewell("freed")] { throw std::runtime_error("boom"); });
  scheduler.schedule([]() -> sw_progress { throw 42; }); // NOLINT(misc-throw-by-value-*)
  scheduler.cancel(scheduler.schedule([held = farewell("cancelled")] { std::puts("never"); }));
  try {
    scheduler.schedule([held = farewell("refused")] {}, SW_PRIORITY_NORMAL, -1);
  } catch (const slicewise::error &error) {
    std::puts(error.status() == SW_ERROR_BAD_DELAY ? error.what() : "another error");
  }
}

// The first job throws after a pause, during which the second has thrown and caught.
static void queue_jobs(scheduler_ref scheduler) {
  sw_handle first = scheduler.spawn([](scheduler_ref self) {
    auto local = farewell("unwound");
    self.wait();
    throw std::runtime_error("after a pause");
  });
  scheduler.spawn([first](scheduler_ref self) {
    self.wake(first);
    throw std::runtime_error("at once");
  });
}

// Two jobs pause in turn: in a destructor that their exception runs, and then in a catch block.
static void queue_rethrowers(scheduler_ref scheduler) {
  static sw_handle jobs[2];
  for (int i = 0; i < 2; i++) {
    auto job = [i](scheduler_ref self) {
      auto hand_over = [i](scheduler_ref *own) {
        int uncaught = std::uncaught_exceptions();
        own->wake(jobs[1 - i]);
        own->wait();
        if (uncaught != std::uncaught_exceptions() || uncaught > 1) {
          std::puts("counted the other's exception");
        }
      };
      try {
        std::unique_ptr<scheduler_ref, decltype(hand_over)> local(&self, hand_over);
        throw std::runtime_error(i == 0 ? "the first's own" : "the second's own");
      } catch (...) {
        hand_over(&self);
        self.wake(jobs[1 - i]);
        throw;
      }
    };
    jobs[i] = scheduler.spawn(job, SW_PRIORITY_LOW);
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): a throw fails the test
int main() {
  static slicewise::scheduler scheduler;
#ifdef __EMSCRIPTEN__
  scheduler = slicewise::scheduler::emscripten();
#else
  scheduler = slicewise::scheduler::blocking();
#endif
  scheduler.on_failure([](void *, const char *message) { std::printf("failed: %s\n", message); });
  queue_tasks(scheduler);
  try {
    queue_jobs(scheduler);
    queue_rethrowers(scheduler);
  } catch (const slicewise::error &error) {
    std::puts(error.status() == SW_ERROR_NO_STACKS ? "no stacks" : error.what());
  }
  scheduler.schedule([] { std::printf("uncaught: %d\n", std::uncaught_exceptions()); },
                     SW_PRIORITY_IDLE);
#ifndef __EMSCRIPTEN__
  scheduler.run();
  scheduler.run();
#endif
}
