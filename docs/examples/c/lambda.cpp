#include <cstdio>
#include <slicewise/blocking.h>
#include <utility>

template <typename Task>
static sw_status schedule(sw_scheduler *scheduler, sw_priority priority, Task task) {
  return sw_schedule(
      scheduler, priority,
      [](sw_scheduler * /*scheduler*/, void *data) { return (*static_cast<Task *>(data))(); },
      new Task(std::move(task)), [](void *data) { delete static_cast<Task *>(data); }, nullptr);
}

int main() {
  sw_scheduler *scheduler = nullptr;
  if (sw_blocking_create(nullptr, &scheduler) != SW_OK) {
    return 1;
  }
  schedule(scheduler, SW_PRIORITY_NORMAL, [left = 3]() mutable {
    std::printf("%d\n", left);
    return --left > 0 ? SW_CONTINUE : SW_DONE;
  });
  sw_blocking_run(scheduler);
  sw_destroy(scheduler);
}
