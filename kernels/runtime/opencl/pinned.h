#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "kernels/runtime/backend.h"
#include "kernels/runtime/opencl/library.h"

namespace unclip::runtime {

/// Moves data through pinned memory, which a GPU reads and writes at the full speed of its bus. A driver does the same
/// for ordinary memory, but copies with one thread and then waits for its whole queue. Here the memory is a ring of
/// slots: all threads copy in one while the others are on the bus, and a write waits only when the ring is full.
/// Thread-safe.
class PinnedRing {
 public:
  PinnedRing(cl_context context, cl_command_queue queue, int threads)
      : context_(context), queue_(queue), threads_(threads) {}
  ~PinnedRing();

  void write(cl_mem target, std::size_t offset, const void* source, Rows rows);
  void read(cl_mem source, std::size_t offset, void* target, Rows rows);
  void write(cl_mem target, std::size_t offset, const Pieces& pieces);
  void read(cl_mem source, std::size_t offset, const Pieces& pieces);

 private:
  /// Pieces that lie together in one slot.
  struct Band {
    std::size_t slot;
    std::byte* packed;
    std::size_t first, count;
  };

  void pin();
  Band take_band(const Pieces& pieces, std::size_t first);
  void leave_slot();
  void await(std::size_t slot);
  void copy(const Pieces& pieces, const Band& band) const;

  const OpenClLibrary& cl_ = *opencl_library();
  cl_context context_;
  cl_command_queue queue_;
  int threads_;
  std::mutex mutex_;
  Owned<cl_mem> buffer_{nullptr, nullptr};
  std::byte* ring_ = nullptr;             // the buffer, mapped from its first use on
  std::vector<Owned<cl_event>> markers_;  // for each slot: once it is reached, the device is done with the slot
  std::size_t slot_ = 0, used_ = 0;       // the slot that is being filled, and how far
};

}  // namespace unclip::runtime
