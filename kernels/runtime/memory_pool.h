#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "kernels/runtime/backend.h"
#include "kernels/runtime/memory_account.h"

namespace unclip {

/// The memory that a buffer of `bytes` takes: up to an eighth more, so that the next frame can reuse it.
std::size_t footprint(std::size_t bytes);

/// The memory that a copy of a host's array takes.
std::size_t footprint_of(const auto& array) { return footprint(array.size() * sizeof array[0]); }

/// Hands out a device's memory within a limit, and keeps some of what comes back, since fresh memory is slow on every
/// back end. The CPU keeps only large blocks, and under an account of the host's memory none. It is thread-safe.
class MemoryPool {
 public:
  /// No two frames need the same sizes. So a block may be up to twice as large as was asked for, while such excess
  /// stays within `allowed_excess` in all. That comes on top of the limit, and counts in none of the figures below.
  MemoryPool(Backend& backend, std::size_t limit, std::size_t allowed_excess = 0)
      : backend_(backend), limit_(limit), allowed_excess_(allowed_excess) {}
  MemoryPool(const MemoryPool&) = delete;
  MemoryPool& operator=(const MemoryPool&) = delete;
  ~MemoryPool();

  /// Throws OutOfMemory rather than pass the limit.
  Backend::Memory take(std::size_t bytes);
  void give_back(Backend::Memory memory, std::size_t bytes) noexcept;

  std::size_t limit() const { return limit_; }
  std::size_t available() const;
  std::size_t in_use() const;
  /// The most in use at once since the last `reset_peak`.
  std::size_t peak() const;
  void reset_peak();

 private:
  struct Block {
    Backend::Memory memory;
    std::size_t bytes;
  };

  /// The one that its buffers are charged to, which they are on the CPU alone; or null.
  const MemoryAccount* account() const;
  void trim_spares_to(std::size_t bytes);

  Backend& backend_;
  const std::size_t limit_, allowed_excess_;
  mutable std::mutex mutex_;
  std::vector<Block> spares_;     // oldest first
  std::vector<Block> oversized_;  // in use, with their true sizes
  std::size_t in_use_ = 0, spare_ = 0, excess_ = 0, peak_ = 0, record_ = 0;
};

}  // namespace unclip
