#include <array>
#include <mutex>
#include <string>

#include "kernels/runtime/error.h"
#include "kernels/runtime/opencl/backend.h"

namespace unclip::runtime {
namespace {

template <class T>
T device_property(cl_device_id device, cl_device_info key) {
  return property<T>(opencl_library()->clGetDeviceInfo, device, key);
}

std::string text(cl_device_id device, cl_device_info key) {
  return device_property<std::array<char, 1024>>(device, key).data();
}

OpenClDevice describe(cl_device_id id, const std::string& name) {
  const DeviceInfo info = {
      .name = name,
      .description = text(id, CL_DEVICE_NAME),
      .is_gpu = (device_property<cl_device_type>(id, CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU)) ==
                CL_DEVICE_TYPE_GPU,
      .has_double = device_property<cl_uint>(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE) != 0,
      .memory_bytes = device_property<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
      .largest_buffer_bytes = device_property<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .compute_units = static_cast<int>(device_property<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS))};
  const auto arithmetic = device_property<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG);
  return {id, info, (arithmetic & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
          text(id, CL_DRIVER_VERSION) + ' ' + text(id, CL_DEVICE_VERSION)};
}

// OpenCL reports an empty list as an error, so any error gives an empty list.
template <class Id, class Query>
std::vector<Id> list(Query query) {
  cl_uint count = 0;
  if (query(0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<Id> ids(count);
  if (query(count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

}  // namespace

std::vector<OpenClDevice> find_opencl_devices() {
  const OpenClLibrary* cl = opencl_library();
  if (!cl) return {};
  static std::mutex mutex;  // drivers start up during the first listing, and some hide their devices meanwhile
  const std::scoped_lock lock(mutex);
  std::vector<OpenClDevice> devices;
  for (cl_platform_id platform : list<cl_platform_id>(cl->clGetPlatformIDs)) {
    const auto query = [&](auto... rest) { return cl->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, rest...); };
    for (cl_device_id id : list<cl_device_id>(query))
      devices.push_back(describe(id, "opencl:" + std::to_string(devices.size())));
  }
  return devices;
}

OpenClDevice device_of_queue(cl_command_queue queue) {
  const OpenClLibrary* cl = opencl_library();
  if (!cl) throw NoDevice("a cl_queue is given, but the OpenCL loader is not installed");
  const auto traits = property<cl_command_queue_properties>(cl->clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
  if (traits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    throw std::invalid_argument("cl_queue must run its commands in order");
  OpenClDevice device = describe(property<cl_device_id>(cl->clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE), "opencl");
  device.queue = queue;
  return device;
}

}  // namespace unclip::runtime
