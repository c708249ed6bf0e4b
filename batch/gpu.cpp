#include "batch/gpu.h"

#include <algorithm>
#include <cstdio>

#include "files/raw/simulated_sensor.h"
#include "kernels/runtime/error.h"

namespace unclip::batch {
namespace {

constexpr int most_planning_threads = 4;  // for the file that holds the GPU, while the others keep theirs
constexpr int least_rounds = 3;           // files for each thread; in fewer, the GPU would open too late to help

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
  const auto lock = std::make_shared<std::unique_lock<std::mutex>>(turn_, std::defer_lock);
  is_named_ ? lock->lock() : static_cast<void>(lock->try_lock());
  return lock->owns_lock() && device_ ? DeviceLoan(lock, &*device_) : nullptr;
}

}  // namespace unclip::batch
