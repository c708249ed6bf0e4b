#include "batch/workers.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>

#include "kernels/runtime/error.h"
#include "kernels/runtime/memory_account.h"

namespace unclip::batch {
namespace {

constexpr std::size_t mebibyte = 1 << 20;
// For each thread's stack, its small allocations and the tiles that it encodes, which no account sees.
constexpr std::size_t unseen_bytes = 6 * mebibyte, unseen_bytes_of_thread = 2 * mebibyte;
constexpr int successes_for_a_place = 4;  // for each place there is, before one that memory has cost comes back

/// Without a budget, files in hand together keep to half of the machine's memory.
std::size_t comfortable_bytes() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
}

/// Limits how many files are in hand.
class Places {
 public:
  explicit Places(int most) : most_(most), open_(most) {}

  /// Waits for a place, and tells whether it is the only one.
  bool take() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return taken_ < open_; });
    ++taken_;
    return open_ == 1;
  }

  void leave(bool was_crowded) {
    const std::scoped_lock lock(mutex_);
    if (was_crowded) {
      open_ = std::max(std::min(open_.load(), taken_) - 1, 1);
      successes_ = 0;
    } else if (open_ < most_ && ++successes_ >= successes_for_a_place * open_) {
      ++open_;
      successes_ = 0;
    }
    --taken_;
    freed_.notify_all();
  }

  int open() const { return open_; }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  const int most_;
  std::atomic<int> open_;
  int taken_ = 0, successes_ = 0;
};

class Workers {
 public:
  Workers(std::span<Job> jobs, const Options& options, const Work& work, const std::function<void(Job&)>& finish)
      : jobs_(jobs),
        options_(options),
        work_(work),
        finish_(finish),
        has_ended_(jobs.size()),
        unfinished_(static_cast<int>(std::ranges::count(jobs, Status::ok, &Job::status))),
        count_(std::clamp(unfinished_.load(), 1, options.threads)),
        places_(count_),
        overhead_(options.memory_in_use + unseen_bytes + unseen_bytes_of_thread * options.threads),
        account_(std::make_shared<MemoryAccount>(
            options.memory > 0 ? options.memory - std::min(options.memory, overhead_) : comfortable_bytes())) {}

  void run() {
    std::vector<std::future<void>> others;
    for (int i = 1; i < count_; ++i) others.push_back(std::async(std::launch::async, [this] { take_jobs(); }));
    take_jobs();
    for (std::future<void>& other : others) other.get();
  }

 private:
  void take_jobs() {
    for (std::size_t index = next_++; index < jobs_.size(); index = next_++) {
      Job& job = jobs_[index];
      const bool was_open = job.status == Status::ok;
      for (bool is_over = !was_open; !is_over;) is_over = take_turn(job);
      unfinished_ -= was_open;

      const std::scoped_lock lock(finishing_);
      has_ended_[index] = true;
      for (; told_ < jobs_.size() && has_ended_[told_]; ++told_) {
        if (finish_) finish_(jobs_[told_]);
      }
    }
  }

  /// False when the job has to be begun again.
  bool take_turn(Job& job) {
    const Turn turn = {[this] { return options_.threads / std::clamp(unfinished_.load(), 1, places_.open()); },
                       places_.take()};
    const OpenAccount open(options_.memory > 0 || !turn.is_alone ? account_ : nullptr);
    bool was_crowded = false;
    job.attempt([&] {
      try {
        work_(job, turn);
      } catch (const OutOfMemory&) {
        was_crowded = !turn.is_alone;
        if (turn.is_alone && options_.memory == 0) throw;
        if (turn.is_alone) throw std::runtime_error(shortage());
      }
    });
    places_.leave(was_crowded);
    return !was_crowded;
  }

  std::string shortage() const {
    const std::size_t needed = std::max(overhead_ + account_->last_refused(), options_.memory);
    return fmt::format("it needs at least {} MiB, more than --memory allows", needed / mebibyte + 1);
  }

  const std::span<Job> jobs_;
  const Options& options_;
  const Work& work_;
  const std::function<void(Job&)>& finish_;

  std::mutex finishing_;
  std::vector<bool> has_ended_;
  std::size_t told_ = 0;

  std::atomic<std::size_t> next_ = 0;
  std::atomic<int> unfinished_;
  const int count_;
  Places places_;
  const std::size_t overhead_;
  const std::shared_ptr<MemoryAccount> account_;
};

}  // namespace

void work_side_by_side(std::span<Job> jobs, const Options& options, const Work& work,
                       const std::function<void(Job&)>& finish) {
  Workers(jobs, options, work, finish).run();
}

}  // namespace unclip::batch
