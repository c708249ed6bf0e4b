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
  MemoryPool(Backend& backend, std::size_t limit) : backend_(backend), limit_(limit) {}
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
  struct Spare {
    Backend::Memory memory;
    std::size_t bytes;
  };

  /// The one that its buffers are charged to, which they are on the CPU alone; or null.
  const MemoryAccount* account() const;
  void trim_spares_to(std::size_t bytes);

  Backend& backend_;
  const std::size_t limit_;
  mutable std::mutex mutex_;
  std::vector<Spare> spares_;  // oldest first
  std::size_t in_use_ = 0, spare_ = 0, peak_ = 0, record_ = 0;
};

}  // namespace unclip
