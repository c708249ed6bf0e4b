#include "batch/device_choice.h"

#include <cstdio>

#include "batch/stopwatch.h"
#include "files/raw/simulated_sensor.h"

namespace unclip {
namespace {

void print_false_start(const std::exception& error) {
  std::fprintf(stderr, "unclip: the GPU did not start, so the CPU goes on: %s\n", error.what());
}

}  // namespace

DeviceChoice::DeviceChoice(const Options& options)
    : threads_(options.threads),
      hides_double_(options.hides_double),
      is_named_(options.device.starts_with("opencl")),
      may_open_gpu_(options.device == "auto" && options.memory == 0),
      cpu_("cpu", threads_, hides_double_) {
  try {
    if (is_named_) gpu_.emplace(options.device, threads_, hides_double_, options.memory);
  } catch (const library::Failure& failure) {
    if (failure.status == UNCLIP_NO_DEVICE) throw;
    print_false_start(failure);
  }
}

const library::Device& DeviceChoice::next() {
  if (opening_.valid() && opening_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    try {
      gpu_ = opening_.get();
    } catch (const std::exception& error) {
      print_false_start(error);
    }
  }
  return uses_gpu() ? *gpu_ : cpu_;
}

void DeviceChoice::run(double photosites, int files_after, const std::function<void()>& work) {
  std::future<void> watch;
  std::promise<void> working;  // ends before the watch does, and so releases it
  if (may_open_gpu_ && files_after > 0) {
    watch = std::async(std::launch::async, [this, files_after, done = working.get_future()] {
      if (done.wait_for(std::chrono::duration<double>(patience(files_after))) == std::future_status::ready) return;
      may_open_gpu_ = false;
      opening_ = std::async(std::launch::async, open_gpu, threads_, hides_double_);
    });
  }
  Pace& pace = uses_gpu() ? gpu_pace_ : cpu_pace_;
  Stopwatch stopwatch;
  work();
  pace.seconds += stopwatch.lap();
  pace.photosites += photosites;
}

DeviceChoice::Gpu DeviceChoice::open_gpu(int threads, bool hides_double) {
  library::Device device("auto", threads, hides_double);
  if (device.name() == "cpu") return std::nullopt;
  // A small frame loads the kernels, and shows that they run.
  const Raw raw = expose({}, sun_in_orange_sky).raw;
  Mosaic mosaic = subtract_black(raw);
  library::Analysis(device, raw, find_levels(raw), mosaic).render(mosaic);
  return device;
}

}  // namespace unclip
