#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace storedinfo {

// Runs tasks on threads that start when first needed and end with this object. It lives for one
// call from R, so no thread outlasts a call and forking stays safe.
class Workers {
 public:
  // Called now and then on the creating thread with the share of tasks done. It may throw.
  using Poll = std::function<void(double)>;

  explicit Workers(std::size_t threads, Poll poll = nullptr);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  // Starts the threads now if this much work is coming, so that even its short steps can use them.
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

  // The nanoseconds of work that repay starting a thread, and handing it a job once started.
  static constexpr double kToStart = 6e4;
  static constexpr double kToShare = 8e3;

  void run_polling(std::size_t tasks, double nanoseconds, const Task& task);
  void run_on_threads(std::size_t tasks, std::size_t threads, const Task& task);
  void start_helpers(std::size_t threads);
  void help(std::size_t worker);
  void take_tasks(std::size_t worker);
  void record_failure();

  // Only the creating thread changes these, and never during a threaded run.
  std::size_t threads_;
  Poll poll_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::vector<std::thread> helpers_;
  bool threaded_ = false;
  double share_of_task_ = 1;
  const Task* task_ = nullptr;
  std::size_t tasks_ = 0;

  // These change under the mutex. The atomic ones are also watched without it.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t open_to_ = 0;  // Workers below this may join the job.
  std::atomic<std::size_t> jobs_{0};
  std::atomic<std::size_t> busy_{0};
  std::atomic<bool> closing_{false};

  std::atomic<std::size_t> next_{0};
  std::atomic<bool> cancelled_{false};
  std::exception_ptr failure_;  // Set by whichever thread cancels.
  std::atomic<double> share_done_{0};
  std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
};

}  // namespace storedinfo
