#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "kernels/runtime/backend.h"
#include "kernels/runtime/opencl/library.h"

namespace unclip::runtime {

/// Moves pixels through a block of pinned memory, which a GPU reads and writes at the full speed of its bus. A driver
/// does the same for ordinary memory, but copies with one thread. Here all threads copy, in one half of the block,
/// while the other half is on the bus. Thread-safe.
class PinnedBlock {
 public:
  PinnedBlock(cl_context context, cl_command_queue queue, int threads)
      : context_(context), queue_(queue), threads_(threads) {}
  ~PinnedBlock();

  static bool suits(Rows rows);

  void write(cl_mem target, std::size_t offset, const void* source, Rows rows);
  void read(cl_mem source, std::size_t offset, void* target, Rows rows);
  void write(cl_mem target, std::size_t offset, const Pieces& pieces);
  void read(cl_mem source, std::size_t offset, const Pieces& pieces);

 private:
  /// The pieces that one half of the block holds at a time.
  struct Band {
    std::byte* half;
    std::size_t first, count;
  };

  void pin();
  std::vector<Band> bands_of(const Pieces& pieces) const;
  void copy(const Pieces& pieces, const Band& band) const;

  const OpenClLibrary& cl_ = *opencl_library();
  cl_context context_;
  cl_command_queue queue_;
  int threads_;
  std::mutex mutex_;
  Owned<cl_mem> buffer_{nullptr, nullptr};
  std::byte* block_ = nullptr;  // the buffer, mapped from its first use on
};

}  // namespace unclip::runtime
