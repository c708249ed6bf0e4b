#include <cstdio>

#include "plugin/api/arguments.h"
#include "plugin/api/handles.h"
#include "plugin/api/status.h"

using namespace unclip;
using namespace unclip::plugin;

namespace {

void describe(const DeviceInfo& device, unclip_device_info& info) {
  std::snprintf(info.name, sizeof info.name, "%s", device.name.c_str());
  std::snprintf(info.description, sizeof info.description, "%s", device.description.c_str());
  info.is_gpu = device.is_gpu;
  info.has_double = device.has_double;
  info.memory_bytes = device.memory_bytes;
}

}  // namespace

unclip_status unclip_device_list(int32_t index, unclip_device_info* info) {
  return guarded([&] {
    require(index >= 0, "index is negative");
    const std::vector<DeviceInfo> devices = list_devices();
    if (index >= std::ssize(devices))
      throw NoDevice("the list of devices ends at " + std::to_string(devices.size() - 1));
    describe(devices[index], sized(info, "info"));
  });
}

unclip_status unclip_device_open(const unclip_device_options* options, unclip_device** device) {
  return guarded([&] {
    required(device, "device") = nullptr;
    const unclip_device_options given = or_defaults(options);
    const DeviceOptions wanted = {.name = given.name ? given.name : "auto",
                                  .threads = given.threads,
                                  .memory_limit = given.memory_bytes,
                                  .hide_double = given.hide_double != 0,
                                  .queue = given.cl_queue};
    *device = new unclip_device{std::make_shared<SharedDevice>(wanted)};
  });
}

unclip_status unclip_device_describe(const unclip_device* device, unclip_device_info* info) {
  return guarded([&] { describe(required(device, "device").shared->device.info(), sized(info, "info")); });
}

void unclip_device_close(unclip_device* device) { delete device; }
