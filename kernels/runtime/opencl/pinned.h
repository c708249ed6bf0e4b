#pragma once

#include <cstddef>
#include <mutex>

#include "kernels/runtime/backend.h"
#include "kernels/runtime/opencl/library.h"

namespace unclip::runtime {

/// Moves large planes through a block of pinned memory, which a GPU reads and writes at the full speed of its bus. A
/// driver does the same for ordinary memory, but copies with one thread. Thread-safe.
class PinnedBlock {
 public:
  PinnedBlock(cl_context context, cl_command_queue queue, int threads)
      : context_(context), queue_(queue), threads_(threads) {}
  ~PinnedBlock();

  static bool suits(Rows rows);

  void write(cl_mem target, std::size_t offset, const void* source, Rows rows);
  void read(cl_mem source, std::size_t offset, void* target, Rows rows);

 private:
  void pin();

  const OpenClLibrary& cl_ = *opencl_library();
  cl_context context_;
  cl_command_queue queue_;
  int threads_;
  std::mutex mutex_;
  Owned<cl_mem> buffer_{nullptr, nullptr};
  std::byte* block_ = nullptr;  // the buffer, mapped from its first use on
};

}  // namespace unclip::runtime
