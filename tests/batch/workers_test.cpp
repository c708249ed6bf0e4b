#include "batch/workers.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "kernels/runtime/memory_account.h"

namespace unclip::batch {
namespace {

constexpr std::size_t mebibyte = 1 << 20;

Options with_threads(int threads, std::size_t memory = 0) {
  Options options;
  options.threads = threads;
  options.memory = memory;
  return options;
}

/// Lets nobody pass until so many have come.
class Meeting {
 public:
  explicit Meeting(int wanted) : missing_(wanted) {}

  bool attend() {
    std::unique_lock lock(mutex_);
    --missing_;
    complete_.notify_all();
    return complete_.wait_for(lock, std::chrono::seconds(20), [&] { return missing_ <= 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable complete_;
  int missing_;
};

TEST(Workers, TakeAFileForEachThreadAndFinishInOrder) {
  std::vector<Job> jobs(30);
  Meeting first_four(4);
  std::vector<std::ptrdiff_t> finished, in_order;
  work_side_by_side(
      jobs, with_threads(4), [&](Job&, const Turn&) { EXPECT_TRUE(first_four.attend()); },
      [&](const Job& job) { finished.push_back(&job - jobs.data()); });
  for (const Job& job : jobs) in_order.push_back(&job - jobs.data());
  EXPECT_EQ(finished, in_order);
}

TEST(Workers, GiveOneFileAllThreads) {
  std::vector<Job> jobs(1);
  int threads = 0;
  work_side_by_side(jobs, with_threads(8), [&](Job&, const Turn& turn) { threads = turn.threads(); });
  EXPECT_EQ(threads, 8);
}

TEST(Workers, MakeAFileWaitThatDoesNotFitBesideOthers) {
  std::vector<Job> jobs(12);
  Meeting first_four(4);
  std::atomic<int> holders = 0, done = 0;
  work_side_by_side(jobs, with_threads(4, 100 * mebibyte), [&](Job&, const Turn&) {
    first_four.attend();
    const MemoryCharge frame(60 * mebibyte);
    EXPECT_EQ(++holders, 1);
    ++done;
    --holders;
  });
  EXPECT_EQ(done, 12);
  EXPECT_TRUE(none_failed(jobs));
}

TEST(Workers, FailAFileThatDoesNotFitAloneAndNoOther) {
  std::vector<Job> jobs(6);
  work_side_by_side(jobs, with_threads(3, 100 * mebibyte), [&](const Job& job, const Turn&) {
    const MemoryCharge frame(mebibyte * (&job == &jobs[2] ? 120 : 1));
  });
  EXPECT_EQ(std::ranges::count(jobs, Status::ok, &Job::status), 5);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "more than --memory allows", jobs[2].reason);
}

}  // namespace
}  // namespace unclip::batch
