#include "support/workers.h"

#include <algorithm>
#include <future>
#include <utility>
#include <vector>

namespace storedinfo {
namespace {

// Ctrl-C feels immediate, and R is asked too seldom to cost anything.
constexpr std::chrono::milliseconds kPollInterval{50};

struct Cancelled : std::exception {};

}  // namespace

Workers::Workers(std::size_t threads, Poll poll) : threads_(threads), poll_(std::move(poll)) {}

std::size_t Workers::width(std::size_t tasks, double nanoseconds) const {
  if (threaded_) return 1;
  const auto most = static_cast<double>(std::clamp<std::size_t>(tasks, 1, threads_));
  return static_cast<std::size_t>(std::clamp(nanoseconds / kNanosecondsPerThread, 1.0, most));
}

void Workers::checkpoint() {
  if (cancelled_.load(std::memory_order_relaxed)) throw Cancelled();
  if (!poll_ || std::this_thread::get_id() != owner_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - last_poll_ < kPollInterval) return;
  last_poll_ = now;
  poll_(share_done_);
}

// This thread takes tasks too, and goes on polling while it waits for the helpers' last ones.
template <typename Report>
void Workers::run_on_threads(std::size_t tasks, std::size_t threads, const Task& task,
                             const Report& report) {
  const auto attempt = [this](const auto& step) {
    try {
      step();
    } catch (...) {
      if (!cancelled_.exchange(true)) failure_ = std::current_exception();
    }
  };
  std::atomic<std::size_t> next{0};
  const auto take_tasks = [&](std::size_t worker) {
    attempt([&] {
      for (std::size_t index = next++; index < tasks; index = next++) {
        worker == 0 ? report(index) : checkpoint();
        task(index, worker);
      }
    });
  };
  threaded_ = true;
  std::vector<std::future<void>> helpers;
  for (std::size_t worker = 1; worker < threads; ++worker) {
    attempt([&] { helpers.push_back(std::async(std::launch::async, take_tasks, worker)); });
  }
  take_tasks(0);
  for (const std::future<void>& helper : helpers) {
    while (helper.wait_for(kPollInterval) != std::future_status::ready) {
      attempt([this] { checkpoint(); });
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
    share_done_ = start + step * static_cast<double>(begun);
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

}  // namespace storedinfo
