#include <algorithm>
#include <cstdio>
#include <slicewise/scheduler.hpp>
#include <stdexcept>
#include <vector>

static void run_three_lambdas() {
  auto scheduler = slicewise::scheduler::blocking();
  scheduler.on_failure([](void *, const char *message) { std::printf("failed: %s\n", message); });

  // A job with a stack, which pauses inside std::sort.
  auto sort_numbers = [](slicewise::scheduler_ref self) {
    std::vector<unsigned> numbers(100000);
    std::generate(numbers.begin(), numbers.end(), [n = 0U]() mutable { return n++ * 7 % 100000; });
    unsigned comparisons = 0;
    std::sort(numbers.begin(), numbers.end(), [&](unsigned a, unsigned b) {
      if (++comparisons % 4096 == 0) {
        self.yield();
      }
      return a < b;
    });
    std::printf("sorted up to %u\n", numbers.back());
  };
  scheduler.spawn(sort_numbers, SW_PRIORITY_IDLE);

  // A task that throws, and a task that takes three turns.
  scheduler.schedule([] { throw std::runtime_error("no such file"); });
  scheduler.schedule([left = 3]() mutable {
    std::printf("%d\n", left);
    return --left > 0 ? SW_PAUSE : SW_DONE;
  });
  scheduler.run();
}

int main() {
  try {
    run_three_lambdas();
  } catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
