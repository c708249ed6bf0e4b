#pragma once

#include <memory>
#include <vector>

#include "kernels/runtime/backend.h"
#include "kernels/runtime/opencl/library.h"

namespace unclip::runtime {

struct OpenClDevice {
  cl_device_id id;
  DeviceInfo info;
  bool rounds_division;              ///< can divide and take square roots exactly as the CPU does
  std::string driver;                ///< its version, and the version of OpenCL that it offers
  cl_command_queue queue = nullptr;  ///< the host program's, to work in; otherwise the back end makes its own
};

/// The devices of all platforms; none when OpenCL is not installed.
std::vector<OpenClDevice> find_opencl_devices();

/// Throws std::invalid_argument for a queue that may run its commands out of order.
OpenClDevice device_of_queue(cl_command_queue queue);

std::unique_ptr<Backend> open_opencl(const OpenClDevice& device, int threads);

}  // namespace unclip::runtime
