#include "support/crew.h"

#include <unistd.h>

namespace storedinfo {
namespace {

// It is not destroyed at exit, where waiting for a thread can hang on Windows.
std::atomic<Crew*> resting{nullptr};

// Waking a sleeping thread takes longer than the pauses between a call's steps.
template <typename Ready>
bool spin_until(Ready ready) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(300);
  while (!ready()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

}  // namespace

std::unique_ptr<Crew> Crew::exchange_resting(std::unique_ptr<Crew> crew) {
  Crew* before = resting.exchange(crew.release());
  // A forked child has a copy of its parent's crew but none of the threads, and must leave it
  // alone.
  return std::unique_ptr<Crew>(before != nullptr && before->process_ == getpid() ? before
                                                                                 : nullptr);
}

std::unique_ptr<Crew> Crew::borrow(std::size_t most_threads) {
  std::unique_ptr<Crew> crew = exchange_resting(nullptr);
  return crew && crew->helpers_.size() < most_threads ? std::move(crew) : std::make_unique<Crew>();
}

void Crew::put_back(std::unique_ptr<Crew> crew) { exchange_resting(std::move(crew)); }

void Crew::dismiss() { exchange_resting(nullptr); }

Crew::Crew() : process_(getpid()) {}

Crew::~Crew() {
  closing_ = true;
  wake_sleepers();
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::rouse(std::size_t threads) {
  while (helpers_.size() + 1 < threads) {
    helpers_.emplace_back([this, number = helpers_.size() + 1] { help(number); });
  }
  ++offers_;
  wake_sleepers();
}

void Crew::offer(std::size_t threads, const Work& work) {
  work_ = &work;
  open_to_ = threads;
  rouse(threads);
}

bool Crew::finish(std::chrono::milliseconds patience) {
  open_to_ = 0;
  const auto idle = [this] { return busy_ == 0; };
  if (spin_until(idle)) return true;
  std::unique_lock<std::mutex> lock(mutex_);
  ++sleepers_;
  const bool done = changed_.wait_for(lock, patience, idle);
  --sleepers_;
  return done;
}

void Crew::help(std::size_t number) {
  for (std::size_t seen = 0; !closing_;) {
    const auto news = [&] { return offers_ != seen || closing_; };
    if (!spin_until(news)) {
      std::unique_lock<std::mutex> lock(mutex_);
      ++sleepers_;
      changed_.wait(lock, news);
      --sleepers_;
    }
    seen = offers_;
    ++busy_;
    if (number < open_to_) (*work_)(number);
    if (--busy_ == 0) wake_sleepers();
  }
}

void Crew::wake_sleepers() {
  if (sleepers_ == 0) return;
  const std::lock_guard<std::mutex> lock(mutex_);
  changed_.notify_all();
}

}  // namespace storedinfo
