#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "kernels/runtime/kernel.h"

namespace unclip {

struct DeviceInfo {
  std::string name;  ///< "cpu", "opencl:N", or "opencl" in a borrowed queue
  std::string description;
  bool is_gpu = false;
  bool has_double = true;
  std::uint64_t memory_bytes = 0;  ///< 0 when the device sets no limit of its own
  std::uint64_t largest_buffer_bytes = 0;
  int compute_units = 1;  ///< of an OpenCL device; 1 on the CPU, whose results must not depend on its threads
};

/// Equal rows of bytes, packed on the device and `host_stride` apart on the host.
struct Rows {
  std::size_t bytes;
  std::size_t count = 1;
  std::size_t host_stride = bytes;
};

/// Equal pieces of at most `Pieces::most_bytes`, packed on the device and anywhere on the host.
struct Pieces {
  static constexpr std::size_t most_bytes = 4 << 20;

  std::size_t bytes, count;
  /// Fills or empties the bytes of one piece. Several threads call it at once, and it must not throw.
  std::function<void(std::size_t piece, void* packed)> copy;
};

/// A rectangle of floats, or of 16-bit counts, in an OpenCL buffer or image that belongs to the host program.
struct ForeignPixels {
  void* memory;  ///< a cl_mem
  std::size_t column, row, width, height;
  std::size_t channels;
  std::size_t stride;  ///< of a buffer, in values
  std::size_t value_bytes = sizeof(float);
};

/// What a kind of device must do. Commands take effect in order, and any thread may give them.
class Backend {
 public:
  using Memory = void*;  ///< an address on the CPU, a cl_mem on OpenCL

  virtual ~Backend() = default;

  virtual bool shares_host_memory() const = 0;
  virtual Memory allocate(std::size_t bytes) = 0;
  virtual void release(Memory memory) noexcept = 0;

  /// All four return once the host's memory is free for other use.
  virtual void write(Memory target, std::size_t offset, const void* source, Rows rows) = 0;
  virtual void read(Memory source, std::size_t offset, void* target, Rows rows) = 0;
  virtual void write(Memory target, const Pieces& pieces) = 0;
  virtual void read(Memory source, const Pieces& pieces) = 0;

  /// Copy to and from packed rows, within the device. Both throw std::invalid_argument for pixels that are not there.
  virtual void import_pixels(const ForeignPixels& source, Memory target) = 0;
  virtual void export_pixels(Memory source, const ForeignPixels& target) = 0;

  virtual void copy(Memory source, Memory target, std::size_t bytes) = 0;
  virtual void clear(Memory memory, std::size_t bytes) = 0;
  virtual void run(const KernelCall& call) = 0;
  virtual void finish() = 0;
};

}  // namespace unclip
