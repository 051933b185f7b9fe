#pragma once

#include <cstddef>
#include <exception>

#include "support/crew.h"

namespace storedinfo {

// Shares out the tasks of one call from R, with its progress and its cancellation.
class Workers {
 public:
  // Called now and then on the creating thread with the share of tasks done. It may throw.
  using Poll = std::function<void(double)>;

  explicit Workers(std::size_t threads, Poll poll = nullptr);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  // Wakes the threads now if this much work is coming, so that even its short steps can use them.
  void expect(double nanoseconds);

  // The threads that `run()` will use for this much work. Small jobs and nested ones get one.
  std::size_t width(std::size_t tasks, double nanoseconds) const;

  // Calls `task(index, worker)` for each index, where `worker` is below `width()`. Takes a rough
  // total cost, or 0 to run them in turn. The first exception stops the rest and is rethrown.
  template <typename Body>
  void run(std::size_t tasks, double nanoseconds, const Body& task) {
    if (nanoseconds > 0 && nanoseconds < kToStart && width(tasks, nanoseconds) == 1) {
      for (std::size_t index = 0; index < tasks; ++index) task(index, 0);  // Too brief to poll.
    } else {
      run_polling(tasks, nanoseconds, std::cref(task));
    }
  }

  // Throws once the job is cancelled. Long tasks call it every few milliseconds, on any thread.
  void checkpoint();

 private:
  using Task = std::function<void(std::size_t, std::size_t)>;

  // The nanoseconds of work that repay waking a thread, and handing it a job once awake.
  static constexpr double kToStart = 4e4;
  static constexpr double kToShare = 4e3;

  void run_polling(std::size_t tasks, double nanoseconds, const Task& task);
  template <typename Report>
  void run_on_threads(std::size_t tasks, std::size_t threads, const Task& task,
                      const Report& report);
  void rouse(std::size_t threads);
  void record_failure();

  // Only the creating thread changes these, and never during a threaded run.
  std::size_t threads_;
  Poll poll_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::unique_ptr<Crew> crew_;
  std::size_t awake_ = 1;
  bool threaded_ = false;
  double share_of_task_ = 1;

  std::atomic<bool> cancelled_{false};
  std::exception_ptr failure_;  // Set by whichever thread cancels.
  std::atomic<double> share_done_{0};
  std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
};

}  // namespace storedinfo
