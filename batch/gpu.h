#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <optional>

#include "batch/options/options.h"
#include "batch/photograph/library.h"

namespace unclip::batch {

/// An OpenCL device for as long as this is held; null stands for the CPU.
using DeviceLoan = std::shared_ptr<const library::Device>;

/// The OpenCL device that the files of a batch share, one at a time. When the options name one, every file waits for
/// it. With "auto", a long batch opens a GPU in the background, and a file takes the CPU until that is open, or
/// when it would have to wait for long.
class SharedGpu {
 public:
  /// Throws when a device that is named is not on this machine. One that fails to start gets a line on standard error,
  /// and gives way to the CPU.
  SharedGpu(const Options& options, std::size_t files);

  DeviceLoan borrow();

 private:
  const bool is_named_;
  const int threads_;
  const bool hides_double_;
  std::atomic<std::ptrdiff_t> files_before_opening_;  // so that a batch which skips most of its files opens nothing
  std::atomic<int> in_line_ = 0;                      // the files that hold the device or wait for it
  std::atomic<double> latest_turn_ = 0;               // seconds
  std::mutex turn_;
  std::optional<library::Device> device_;
  std::future<void> opening_;  // last, so that it ends before the rest
};

}  // namespace unclip::batch
