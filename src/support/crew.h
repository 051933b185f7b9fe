// The helper threads. Starting one costs as much as analysing 20,000 events, so they sleep between
// calls. A forked child starts its own.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace storedinfo {

class Crew {
 public:
  using Work = std::function<void(std::size_t)>;

  // The crew that was last put back, or a new one if that has more threads than are now allowed.
  static std::unique_ptr<Crew> borrow(std::size_t most_threads);
  static void put_back(std::unique_ptr<Crew> crew);

  // Ends the threads of the crew that was last put back.
  static void dismiss();

  Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  // Starts or wakes helpers, which are numbered from 1, so that there are `threads` with this one.
  void rouse(std::size_t threads);

  // Helpers below `threads` may call `work(their number)`, which must not throw, until `finish()`.
  void offer(std::size_t threads, const Work& work);

  // Whether those that joined in are done, after waiting for at most about `patience`.
  bool finish(std::chrono::milliseconds patience);

 private:
  static std::unique_ptr<Crew> exchange_resting(std::unique_ptr<Crew> crew);
  void help(std::size_t number);
  void wake_sleepers();

  std::int64_t process_;
  std::vector<std::thread> helpers_;
  const Work* work_ = nullptr;
  std::atomic<std::size_t> open_to_{0};
  std::atomic<std::size_t> offers_{0};
  std::atomic<std::size_t> busy_{0};
  std::atomic<bool> closing_{false};

  // The mutex is taken only to sleep or to wake, since waiting for it is slower than a short job.
  std::atomic<std::size_t> sleepers_{0};
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace storedinfo
