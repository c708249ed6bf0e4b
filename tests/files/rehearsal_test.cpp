#include "files/raw/rehearsal.h"

#include <gtest/gtest.h>

#include <csignal>
#include <future>
#include <mutex>
#include <thread>

namespace unclip {
namespace {

TEST(Rehearsal, TellsACrashFromAnException) {
  EXPECT_TRUE(survives([] { throw std::runtime_error("refused"); }));
  EXPECT_FALSE(survives([] { std::raise(SIGKILL); }));
}

TEST(Rehearsal, OutlastsALockThatAnotherThreadHeld) {
  std::mutex mutex;
  std::promise<void> locked;
  const std::jthread holder([&] {
    const std::scoped_lock lock(mutex);
    locked.set_value();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  });
  locked.get_future().wait();
  EXPECT_TRUE(survives([&] { const std::scoped_lock lock(mutex); }));
}

}  // namespace
}  // namespace unclip
