#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <functional>
#include <thread>

namespace storedinfo {

// Shares out the tasks of one call from R, with its progress and its cancellation. Threads start
// and end within each `run()`, so none is alive when R forks or unloads the package.
class Workers {
 public:
  // Called now and then on the creating thread with the share of tasks done. It may throw.
  using Poll = std::function<void(double)>;

  explicit Workers(std::size_t threads, Poll poll = nullptr);

  // The threads that `run()` will use for this much work. Small jobs and nested ones get one.
  std::size_t width(std::size_t tasks, double nanoseconds) const;

  // Calls `task(index, worker)` for each index, where `worker` is below `width()`. Takes a rough
  // total cost, or 0 to run them in turn. The first exception stops the rest and is rethrown.
  template <typename Body>
  void run(std::size_t tasks, double nanoseconds, const Body& task) {
    if (nanoseconds > 0 && nanoseconds < kNanosecondsPerThread) {
      for (std::size_t index = 0; index < tasks; ++index) task(index, 0);  // Too brief to poll.
    } else {
      run_polling(tasks, nanoseconds, std::cref(task));
    }
  }

  // Throws once the job is cancelled. Long tasks call it every few milliseconds, on any thread.
  void checkpoint();

 private:
  using Task = std::function<void(std::size_t, std::size_t)>;

  // The work that repays starting a thread and waiting for it to end, which takes half as long.
  static constexpr double kNanosecondsPerThread = 1e5;

  void run_polling(std::size_t tasks, double nanoseconds, const Task& task);
  template <typename Report>
  void run_on_threads(std::size_t tasks, std::size_t threads, const Task& task,
                      const Report& report);

  // Only the creating thread changes these, and never while others run.
  std::size_t threads_;
  Poll poll_;
  std::thread::id owner_ = std::this_thread::get_id();
  bool threaded_ = false;
  double share_of_task_ = 1;

  // Only the creating thread uses these.
  double share_done_ = 0;
  std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();

  std::atomic<bool> cancelled_{false};
  std::exception_ptr failure_;  // Set by whichever thread cancels.
};

}  // namespace storedinfo
