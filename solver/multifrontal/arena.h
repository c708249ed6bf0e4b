#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "kernels/runtime/host_memory.h"

namespace unclip::solver {

/// A stack of uninitialised arrays, which stay where they are as it grows. An allocation for each would take longer
/// than the work on it. One thread at a time may take from it.
template <class T>
class Arena {
 public:
  struct Mark {
    std::size_t block = 0, used = 0;
  };

  std::span<T> take(std::size_t size) {
    while (top_.block < blocks_.size() && top_.used + size > blocks_[top_.block].size()) top_ = {top_.block + 1, 0};
    if (top_.block == blocks_.size()) blocks_.emplace_back(std::max(size, block_bytes / sizeof(T)));
    return std::span(blocks_[top_.block]).subspan(std::exchange(top_.used, top_.used + size), size);
  }

  Mark mark() const { return top_; }
  /// Frees all that was taken since the mark.
  void return_to(Mark mark) { top_ = mark; }

 private:
  static constexpr std::size_t block_bytes = 128 << 10;  // the allocator would keep smaller ones, and so pass a budget

  HostVector<HostArray<T>> blocks_;
  Mark top_;
};

}  // namespace unclip::solver
