#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "kernels/runtime/device.h"

namespace unclip::pipeline {

struct StageTime {
  const char* name;
  double seconds;
};

/// Times the stages of a run, if asked to: that takes a wait for the device after each. `listener` hears of
/// the end of each in any case.
class StageClock {
 public:
  StageClock(Device& device, bool running, std::function<void()> listener = {})
      : device_(device), running_(running), listener_(std::move(listener)) {}

  void finish(const char* stage) {
    if (running_) device_.finish();
    finish_on_host(stage);
  }

  /// For a stage whose commands the device may go on with during the next.
  void finish_on_host(const char* stage) {
    if (listener_) listener_();
    if (!running_) return;
    const Clock::time_point now = Clock::now();
    times_.push_back({stage, std::chrono::duration<double>(now - start_).count()});
    start_ = now;
  }

  const std::vector<StageTime>& times() const { return times_; }

 private:
  using Clock = std::chrono::steady_clock;

  Device& device_;
  bool running_;
  std::function<void()> listener_;
  Clock::time_point start_ = Clock::now();
  std::vector<StageTime> times_;
};

}  // namespace unclip::pipeline
