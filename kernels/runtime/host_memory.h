// Whatever grows with the size of a frame or a matrix is allocated here, so that memory_account.h can count it.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace unclip {

/// A block of some size is aligned for any vector instruction, and a large one is backed by huge pages: faulting small
/// pages in one by one would take longer than most of the passes over them. Throws OutOfMemory or std::bad_alloc.
void* allocate_host(std::size_t bytes);
void release_host(void* memory) noexcept;

/// While any of these lives, released blocks of middling size are kept for the next frame, up to 64 MiB in all.
/// Faulting in fresh pages takes the planners as long as their work, and a GPU waits for them. Blocks under a memory
/// account are never kept.
class SpareHostMemory {
 public:
  SpareHostMemory();
  SpareHostMemory(const SpareHostMemory&) = delete;
  SpareHostMemory& operator=(const SpareHostMemory&) = delete;
  ~SpareHostMemory();
};

template <class T>
struct HostAllocator {
  using value_type = T;

  HostAllocator() = default;
  template <class U>
  explicit HostAllocator(const HostAllocator<U>&) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_host(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t) noexcept { release_host(memory); }
  bool operator==(const HostAllocator&) const = default;
};

template <class T>
struct UnfilledAllocator : HostAllocator<T> {
  using HostAllocator<T>::HostAllocator;

  void construct(T* place) { ::new (static_cast<void*>(place)) T; }
};

/// A std::vector that is counted.
template <class T>
using HostVector = std::vector<T, HostAllocator<T>>;

/// The same for large arrays that threads fill: elements that are given no value are left uninitialised.
template <class T>
using HostArray = std::vector<T, UnfilledAllocator<T>>;

}  // namespace unclip
