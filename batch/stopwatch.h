#pragma once

#include <chrono>
#include <utility>

namespace unclip::batch {

class Stopwatch {
 public:
  /// The seconds since the last lap, or since construction.
  double lap() {
    const Clock::time_point start = std::exchange(start_, Clock::now());
    return std::chrono::duration<double>(start_ - start).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace unclip::batch
