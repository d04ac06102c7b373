// The library for C++11 and later: tasks and jobs with stacks as lambdas, and a class that owns a
// scheduler.
//
//   auto scheduler = slicewise::scheduler::blocking();
//   scheduler.spawn([](slicewise::scheduler_ref self) { while (step() && !self.yield()) {} });
//   scheduler.run();
//
// The C headers state what each function does. An exception that leaves a lambda is caught there
// and given to sw_fail with its message, so the other tasks go on. A call that fails throws
// slicewise::error; with -fno-exceptions it prints the cause and aborts.
#ifndef SLICEWISE_SCHEDULER_HPP
#define SLICEWISE_SCHEDULER_HPP

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "blocking.h"
#include "emscripten.h"
#include "job.h"
#include "loop.h"

namespace slicewise {

// A call into the library failed. `what()` names the cause.
class error : public std::runtime_error {
public:
  explicit error(sw_status status)
      : std::runtime_error(sw_status_message(status)), status_(status) {
  }
  sw_status status() const {
    return status_;
  }

private:
  sw_status status_;
};

// Calls `work`, and gives an exception that leaves it to sw_fail. It is for functions that the C
// interface calls, such as those of <slicewise/promise.h>.
template <typename Work> void catching(sw_scheduler *scheduler, Work &&work) {
#ifdef __cpp_exceptions
  try {
    work();
  } catch (const std::exception &exception) {
    sw_fail(scheduler, exception.what());
  } catch (...) {
    sw_fail(scheduler, "an exception that is no std::exception");
  }
#else
  (void)scheduler;
  work();
#endif
}

// A scheduler that someone else owns. A lambda may take one as its only parameter, or take nothing.
class scheduler_ref {
public:
  explicit scheduler_ref(sw_scheduler *scheduler) : scheduler_(scheduler) {
  }

  sw_scheduler *get() const {
    return scheduler_;
  }

  // Queues a lambda that returns an sw_progress, or nothing when one call does all its work. The
  // lambda is destroyed where a cleanup would run.
  template <typename Task>
  sw_handle schedule(Task task, sw_priority priority = SW_PRIORITY_NORMAL,
                     double delay_ms = 0) const {
    sw_handle handle;
    check(sw_schedule_after(scheduler_, delay_ms, priority, run_task<Task>,
                            new Task(std::move(task)), discard<Task>, &handle));
    return handle;
  }

  // Queues a lambda as a job with a stack.
  template <typename Job>
  sw_handle spawn(Job job, sw_priority priority = SW_PRIORITY_NORMAL,
                  const sw_job_options &options = sw_job_options()) const {
    sw_handle handle;
    check(sw_spawn_with(scheduler_, &options, priority, run_job<Job>, new Job(std::move(job)),
                        discard<Job>, &handle));
    return handle;
  }

  bool cancel(sw_handle handle) const {
    return sw_cancel(scheduler_, handle);
  }
  bool wake(sw_handle handle) const {
    return sw_wake(scheduler_, handle);
  }
  void set_priority(sw_handle handle, sw_priority priority) const {
    check(sw_set_priority(scheduler_, handle, priority));
  }
  bool should_yield() const {
    return sw_should_yield(scheduler_);
  }
  bool yield() const {
    return sw_yield(scheduler_);
  }
  bool wait() const {
    return sw_wait(scheduler_);
  }
  void on_failure(sw_failure_fn handler, void *context = nullptr) const {
    sw_on_failure(scheduler_, handler, context);
  }

  // For the blocking host.
  void run() const {
    check(sw_blocking_run(scheduler_));
  }

  // For the host in the caller's loop.
  void run_for(double budget_ms) const {
    check(sw_loop_run(scheduler_, budget_ms));
  }
  double timeout() const {
    return sw_loop_timeout(scheduler_);
  }

protected:
  static void check(sw_status status) {
    if (status == SW_OK) {
      return;
    }
#ifdef __cpp_exceptions
    throw error(status);
#else
    std::fprintf(stderr, "slicewise: %s\n", sw_status_message(status));
    std::abort();
#endif
  }

  sw_scheduler *exchange(sw_scheduler *scheduler) {
    std::swap(scheduler, scheduler_);
    return scheduler;
  }

private:
  // The int and the long make the first of these the better match.
  template <typename Work>
  static auto call(Work &work, scheduler_ref self, int /*first*/) -> decltype(work(self)) {
    return work(self);
  }
  template <typename Work>
  static auto call(Work &work, scheduler_ref /*self*/, long /*second*/) -> decltype(work()) {
    return work();
  }

  template <typename Task>
  static sw_progress progress_of(Task &task, scheduler_ref self, std::true_type /*returns_void*/) {
    call(task, self, 0);
    return SW_DONE;
  }
  template <typename Task>
  static sw_progress progress_of(Task &task, scheduler_ref self, std::false_type /*returns_void*/) {
    return call(task, self, 0);
  }

  template <typename Task> static sw_progress run_task(sw_scheduler *scheduler, void *data) {
    Task &task = *static_cast<Task *>(data);
    scheduler_ref self(scheduler);
    sw_progress progress = SW_DONE;
    catching(scheduler, [&] {
      progress = progress_of(task, self, std::is_void<decltype(call(task, self, 0))>());
    });
    return progress;
  }

  template <typename Job> static void run_job(sw_scheduler *scheduler, void *data) {
    catching(scheduler, [&] { call(*static_cast<Job *>(data), scheduler_ref(scheduler), 0); });
  }

  template <typename Work> static void discard(void *data) {
    delete static_cast<Work *>(data);
  }

  sw_scheduler *scheduler_;
};

// Owns a scheduler, and destroys it. Under Emscripten tasks run after `main` has returned, so make
// it static there, or release it.
class scheduler : public scheduler_ref {
public:
  static scheduler blocking(const sw_blocking_options &options = sw_blocking_options()) {
    return create(sw_blocking_create, options);
  }
  static scheduler in_loop(const sw_loop_options &options) {
    return create(sw_loop_create, options);
  }
  static scheduler emscripten(const sw_emscripten_options &options = sw_emscripten_options()) {
    return create(sw_emscripten_create, options);
  }
  static scheduler joined(const sw_emscripten_options &options = sw_emscripten_options()) {
    return create(sw_emscripten_join, options);
  }

  // Takes a scheduler over.
  explicit scheduler(sw_scheduler *owned = nullptr) : scheduler_ref(owned) {
  }
  scheduler(scheduler &&other) noexcept : scheduler_ref(other.release()) {
  }
  scheduler &operator=(scheduler &&other) noexcept {
    sw_destroy(exchange(other.release()));
    return *this;
  }
  ~scheduler() {
    sw_destroy(get());
  }

  // Gives the scheduler up without destroying it.
  sw_scheduler *release() {
    return exchange(nullptr);
  }

private:
  template <typename Options>
  static scheduler create(sw_status (*host)(const Options *, sw_scheduler **),
                          const Options &options) {
    sw_scheduler *made = nullptr;
    check(host(&options, &made));
    return scheduler(made);
  }
};

} // namespace slicewise

#endif
