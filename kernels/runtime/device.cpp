#include "kernels/runtime/device.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "kernels/runtime/cpu/backend.h"
#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/opencl/backend.h"

namespace unclip {
namespace {

bool names_one_opencl_device(std::string_view name) {
  constexpr std::string_view prefix = "opencl:";
  return name.starts_with(prefix) && name.size() > prefix.size() &&
         name.find_first_not_of("0123456789", prefix.size()) == std::string_view::npos;
}

// Nothing stands for the CPU.
std::optional<runtime::OpenClDevice> choose_device(const std::string& name) {
  if (name == "cpu") return std::nullopt;
  if (name != "auto" && name != "opencl" && !names_one_opencl_device(name)) {
    throw std::invalid_argument("unknown device \"" + name + "\": use auto, cpu, opencl or opencl:N");
  }
  const std::vector<runtime::OpenClDevice> devices = runtime::find_opencl_devices();
  for (const runtime::OpenClDevice& device : devices) {
    if (names_one_opencl_device(name) ? device.info.name == name : device.info.is_gpu) return device;
  }
  if (name == "auto") return std::nullopt;
  if (devices.empty()) {
    throw NoDevice(
        "no OpenCL device: install the loader (ocl-icd-libopencl1) and your GPU's OpenCL driver, "
        "or pocl-opencl-icd to run OpenCL on the CPU");
  }
  if (name == "opencl") return devices.front();
  throw NoDevice("no device " + name + ": the last on this machine is " + devices.back().info.name);
}

}  // namespace

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices = {runtime::describe_cpu(default_threads(), runtime::best_instruction_set())};
  for (const runtime::OpenClDevice& device : runtime::find_opencl_devices()) devices.push_back(device.info);
  return devices;
}

Device::Device(const DeviceOptions& options) : threads_(options.threads ? options.threads : default_threads()) {
  if (threads_ < 0 || threads_ > runtime::most_threads) {
    throw std::invalid_argument("the number of threads must lie between 0 and " +
                                std::to_string(runtime::most_threads));
  }
  if (const std::optional<runtime::OpenClDevice> device =
          options.queue ? runtime::device_of_queue(static_cast<cl_command_queue>(options.queue))
                        : choose_device(options.name)) {
    info_ = device->info;
    if (info_.is_gpu) {
      threads_ = team_beside_others(threads_);  // such as the driver's, and the one that feeds it
      spare_host_memory_.emplace();
    }
    backend_ = runtime::open_opencl(*device, threads_);
  } else {
    const InstructionSet instructions = std::min(runtime::best_instruction_set(), options.widest_instructions);
    info_ = runtime::describe_cpu(threads_, instructions);
    backend_ = runtime::open_cpu(threads_, instructions);
  }
  info_.has_double = info_.has_double && !options.hide_double;

  std::size_t limit = std::numeric_limits<std::size_t>::max();
  if (info_.memory_bytes) limit = std::min<std::uint64_t>(limit, info_.memory_bytes);
  if (options.memory_limit) limit = std::min<std::uint64_t>(limit, options.memory_limit);
  const std::size_t allowed_excess = info_.is_gpu && !options.memory_limit ? limit / 32 : 0;
  memory_ = std::make_unique<MemoryPool>(*backend_, limit, allowed_excess);
}

void Device::run(const KernelCall& call) {
  if (call.groups == 0) return;
  if (call.program->needs_double && !info_.has_double) throw DeviceError(info_.name + " has no double precision");
  if (checkpoint_) checkpoint_();
  ++launches_;
  backend_->run(call);
}

}  // namespace unclip
