#pragma once

#include <functional>
#include <future>
#include <optional>

#include "apps/cli/options.h"
#include "batch/pace.h"
#include "batch/photograph/library.h"

namespace unclip {

/// The device for each file of a batch. One that the options name takes them all. For "auto" the CPU begins at once,
/// and a GPU is opened in the background when pace.h finds that worth while, and memory is not limited.
class DeviceChoice {
 public:
  /// Throws when a device that is named is not on this machine. One that fails to start gives way to the CPU.
  explicit DeviceChoice(const Options& options);

  /// Chooses for the next file. Says on standard error when the GPU has failed to open.
  const library::Device& next();

  const library::Device& cpu() const { return cpu_; }

  /// Does and times `work`, which reconstructs that file on that device.
  void run(double photosites, int files_after, const std::function<void()>& work);

 private:
  using Gpu = std::optional<library::Device>;

  static Gpu open_gpu(int threads, bool hides_double);

  bool uses_gpu() const { return gpu_ && (is_named_ || prefers_gpu(cpu_pace_, gpu_pace_)); }

  int threads_;
  bool hides_double_, is_named_, may_open_gpu_;
  library::Device cpu_;
  Gpu gpu_;
  Pace cpu_pace_, gpu_pace_;
  std::future<Gpu> opening_;
};

}  // namespace unclip
