#include "support/workers.h"

#include <algorithm>
#include <utility>

namespace storedinfo {
namespace {

constexpr std::chrono::milliseconds kPollInterval{50};

struct Cancelled : std::exception {};

}  // namespace

Workers::Workers(std::size_t threads, Poll poll) : threads_(threads), poll_(std::move(poll)) {}

Workers::~Workers() {
  if (crew_) Crew::put_back(std::move(crew_));
}

void Workers::expect(double nanoseconds) { rouse(width(threads_, nanoseconds)); }

void Workers::rouse(std::size_t threads) {
  if (threads <= awake_) return;
  if (!crew_) crew_ = Crew::borrow(threads_);
  crew_->rouse(threads);
  awake_ = threads;
}

std::size_t Workers::width(std::size_t tasks, double nanoseconds) const {
  if (threaded_) return 1;
  const double started = std::min(static_cast<double>(awake_), nanoseconds / kToShare);
  const double worthwhile = std::max({1.0, started, nanoseconds / kToStart});
  const auto most = static_cast<double>(std::clamp<std::size_t>(tasks, 1, threads_));
  return static_cast<std::size_t>(std::min(most, worthwhile));
}

void Workers::checkpoint() {
  if (cancelled_.load(std::memory_order_relaxed)) throw Cancelled();
  if (!poll_ || std::this_thread::get_id() != owner_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - last_poll_ < kPollInterval) return;
  last_poll_ = now;
  poll_(share_done_.load(std::memory_order_relaxed));
}

// This thread takes tasks too, and waits only for helpers that have joined in. So a helper that
// gets no processor costs little. It starts from the first task and they from the last, so that
// each step finds the rows of the step before in its own cache.
template <typename Report>
void Workers::run_on_threads(std::size_t tasks, std::size_t threads, const Task& task,
                             const Report& report) {
  rouse(threads);
  std::atomic<std::size_t> begun{0};
  std::atomic<std::size_t> last{tasks};
  const auto take_tasks = [&](std::size_t worker) {
    try {
      for (std::size_t own = 0, count = begun++; count < tasks; count = begun++) {
        worker == 0 ? report(count) : checkpoint();
        task(worker == 0 ? own++ : --last, worker);
      }
    } catch (...) {
      record_failure();
    }
  };
  const Crew::Work work = std::cref(take_tasks);
  threaded_ = true;
  crew_->offer(threads, work);
  take_tasks(0);
  while (!crew_->finish(kPollInterval)) {
    try {
      checkpoint();
    } catch (...) {
      record_failure();
    }
  }
  threaded_ = false;
  if (failure_) std::rethrow_exception(failure_);
}

void Workers::run_polling(std::size_t tasks, double nanoseconds, const Task& task) {
  if (threaded_) {
    for (std::size_t index = 0; index < tasks; ++index) {
      checkpoint();
      task(index, 0);
    }
    return;
  }
  // A nested run reports its progress within the share of the task that holds it.
  const double start = share_done_;
  const double whole = share_of_task_;
  share_of_task_ = whole / static_cast<double>(std::max<std::size_t>(tasks, 1));
  const double step = share_of_task_;
  const auto report = [&](std::size_t begun) {
    share_done_.store(start + step * static_cast<double>(begun), std::memory_order_relaxed);
    checkpoint();
  };
  const std::size_t threads = width(tasks, nanoseconds);
  if (threads > 1) {
    run_on_threads(tasks, threads, task, report);
  } else {
    for (std::size_t index = 0; index < tasks; ++index) {
      report(index);
      task(index, 0);
    }
  }
  share_of_task_ = whole;
  share_done_ = start;
}

void Workers::record_failure() {
  if (!cancelled_.exchange(true)) failure_ = std::current_exception();
}

}  // namespace storedinfo
