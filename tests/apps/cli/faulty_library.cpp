// Linked into a copy of the program with --wrap, to stand for other machines.
// - With $SKEW, a device computes wrongly: every render but the first multiplies the middle photosite by it.
// - With $GPU, "auto" finds a GPU that is "sound" (the CPU under another name), "broken", or "fatal" to open. Renders
//   are slow until the sound one has done its first.

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "plugin/include/unclip.h"

namespace {

std::atomic<const unclip_device*> gpu = nullptr;
std::atomic<int> renders = 0;
std::atomic<bool> gpu_has_rendered = false;
thread_local bool opened_gpu = false;

}  // namespace

extern "C" {

decltype(unclip_device_open) __real_unclip_device_open;
decltype(unclip_device_describe) __real_unclip_device_describe;
decltype(unclip_render_in_place) __real_unclip_render_in_place;

unclip_status __wrap_unclip_device_open(const unclip_device_options* options, unclip_device** device) {
  const char* kind = std::getenv("GPU");
  if (!kind || std::string_view(options->name) != "auto") return __real_unclip_device_open(options, device);
  if (std::string_view(kind) == "fatal") std::abort();
  unclip_device_options stand_in = *options;
  stand_in.name = std::string_view(kind) == "sound" ? "cpu" : "no such device";
  const unclip_status status = __real_unclip_device_open(&stand_in, device);
  gpu = *device;
  opened_gpu = true;
  return status;
}

unclip_status __wrap_unclip_device_describe(const unclip_device* device, unclip_device_info* info) {
  const unclip_status status = __real_unclip_device_describe(device, info);
  if (device == gpu) std::memcpy(info->name, "opencl:7", sizeof "opencl:7");
  return status;
}

unclip_status __wrap_unclip_render_in_place(const unclip_analysis* analysis, const unclip_render_options* options,
                                            const unclip_view* output) {
  if (opened_gpu) gpu_has_rendered = true;
  if (std::getenv("GPU") && !gpu_has_rendered) usleep(400'000);
  const unclip_status status = __real_unclip_render_in_place(analysis, options, output);
  float& middle = static_cast<float*>(output->data)[output->height / 2 * output->width + output->width / 2];
  if (const char* skew = std::getenv("SKEW"); skew && renders++ > 0) middle *= std::strtof(skew, nullptr);
  return status;
}
}
