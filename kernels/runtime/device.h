#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kernels/runtime/backend.h"
#include "kernels/runtime/error.h"
#include "kernels/runtime/host_memory.h"
#include "kernels/runtime/memory_pool.h"

namespace unclip {

struct DeviceOptions {
  /// "auto": a GPU, else the CPU. "cpu". "opencl": a GPU, else any OpenCL device. "opencl:N".
  std::string name = "auto";
  int threads = 0;                                              ///< for work on the host; 0 is one for each core
  std::uint64_t memory_limit = 0;                               ///< bytes of buffers; 0 is all that the device has
  bool hide_double = false;                                     ///< behave as a device without double precision
  InstructionSet widest_instructions = InstructionSet::avx512;  ///< the CPU goes no further, even where it could
  void* queue = nullptr;                                        ///< a cl_command_queue to work in, in place of `name`
};

/// Totals since the device was opened.
struct Traffic {
  std::uint64_t launches = 0, uploaded_bytes = 0, downloaded_bytes = 0;
};

/// This machine's devices, the CPU first.
std::vector<DeviceInfo> list_devices();

/// A place to keep buffers (buffer.h) and launch kernels (launch.h): the CPU's threads, or an OpenCL queue.
/// Thread-safe. It must outlive its buffers.
class Device {
 public:
  /// Throws NoDevice, or std::invalid_argument for a name that no machine could have.
  explicit Device(const DeviceOptions& options = {});

  const DeviceInfo& info() const { return info_; }
  /// For work on the host. Keep to this number, as a team that changes its size has to start threads anew.
  int threads() const { return threads_; }
  bool shares_host_memory() const { return backend_->shares_host_memory(); }
  MemoryPool& memory() { return *memory_; }
  Traffic traffic() const { return {launches_, uploaded_bytes_, downloaded_bytes_}; }

  /// Waits for all that was launched.
  void finish() { backend_->finish(); }

  void run(const KernelCall& call);

  /// Has `checkpoint` called before each launch, which it may stop by throwing. Set it while nothing else uses the
  /// device.
  void set_checkpoint(std::function<void()> checkpoint) { checkpoint_ = std::move(checkpoint); }

 private:
  template <class T>
  friend class Buffer;

  DeviceInfo info_;
  int threads_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<MemoryPool> memory_;
  std::optional<SpareHostMemory> spare_host_memory_;  // on a GPU
  std::function<void()> checkpoint_;
  std::atomic<std::uint64_t> launches_ = 0, uploaded_bytes_ = 0, downloaded_bytes_ = 0;
};

}  // namespace unclip
