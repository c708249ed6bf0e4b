#include "batch/gpu.h"

#include <algorithm>
#include <cstdio>

#include "batch/stopwatch.h"
#include "files/raw/simulated_sensor.h"
#include "kernels/runtime/error.h"

namespace unclip::batch {
namespace {

constexpr int most_planning_threads = 2;  // for the file that holds the GPU, while the others keep theirs
constexpr int least_rounds = 3;           // files for each thread; in fewer, the GPU would open too late to help
// A file waits for the GPU behind fewer files than this, and for about as many seconds as the CPU would need.
constexpr int longest_line = 6;
constexpr double longest_wait = 0.3;

void print_false_start(const std::exception& error) {
  std::fprintf(stderr, "unclip: the GPU did not start, so the CPU goes on: %s\n", error.what());
}

/// A small frame loads the kernels, and shows that they run.
void warm_up(const library::Device& device) {
  const files::Photograph photograph(files::expose({}, files::sun_in_orange_sky).raw);
  files::Mosaic mosaic = files::subtract_black(photograph.raw);
  library::Analysis(device, photograph, mosaic).render(mosaic);
}

}  // namespace

SharedGpu::SharedGpu(const Options& options, std::size_t files)
    : is_named_(options.device.starts_with("opencl")),
      threads_(files > 1 ? std::min(options.threads, most_planning_threads) : options.threads),
      hides_double_(options.hides_double),
      files_before_opening_(options.device == "auto" && options.memory == 0 &&
                                    files >= std::size_t{least_rounds} * options.threads
                                ? options.threads
                                : 0) {
  try {
    if (is_named_) device_.emplace(options.device, threads_, hides_double_, options.memory);
  } catch (const library::Failure& failure) {
    if (failure.status == UNCLIP_NO_DEVICE) throw;
    print_false_start(failure);
  } catch (const OutOfMemory& failure) {
    print_false_start(failure);
  }
}

DeviceLoan SharedGpu::borrow() {
  if (--files_before_opening_ == 0) {
    opening_ = std::async(std::launch::async, [this] {
      try {
        library::Device device("auto", threads_, hides_double_);
        if (device.name() == "cpu") return;
        warm_up(device);
        const std::scoped_lock lock(turn_);
        device_ = std::move(device);
      } catch (const std::exception& error) {
        print_false_start(error);
      }
    });
  }
  if (!is_named_ && (in_line_ >= longest_line || in_line_ * latest_turn_ > longest_wait)) return nullptr;
  ++in_line_;
  turn_.lock();
  const auto leave = [this, stopwatch = Stopwatch()](const library::Device*) mutable {
    latest_turn_ = stopwatch.lap();
    turn_.unlock();
    --in_line_;
  };
  const DeviceLoan loan(device_ ? &*device_ : nullptr, leave);
  return device_ ? loan : nullptr;
}

}  // namespace unclip::batch
