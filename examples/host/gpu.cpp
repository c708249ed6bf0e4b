#include "examples/host/gpu.h"

namespace host {
namespace {

std::optional<cl::Device> find_device() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) return std::nullopt;
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::optional<cl::Device> found;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() &&
          (!found || device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU))
        found = device;
    }
  }
  return found;
}

}  // namespace

std::optional<Gpu> open_gpu(const char* kernels) {
  const std::optional<cl::Device> device = find_device();
  if (!device) return std::nullopt;
  const cl::Context context(*device);
  const cl::Program program(context, kernels);
  program.build("-cl-std=CL1.2");
  return Gpu{context, program};
}

}  // namespace host
