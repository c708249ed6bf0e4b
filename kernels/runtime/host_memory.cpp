#include "kernels/runtime/host_memory.h"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include "kernels/runtime/memory_account.h"

namespace unclip {
namespace {

constexpr std::size_t small_block = 256, cache_line = 64, huge_page = 2 << 20;

/// Lies just before each block.
struct alignas(std::max_align_t) BlockHeader {
  MemoryCharge charge;
  std::size_t padding;  // from the start of the allocation to the block
  std::align_val_t alignment;
};
static_assert(sizeof(BlockHeader) <= cache_line);

}  // namespace

void* allocate_host(std::size_t bytes) {
  const std::size_t padding = bytes < small_block ? sizeof(BlockHeader) : cache_line;
  const std::align_val_t alignment{bytes < small_block ? alignof(BlockHeader)
                                   : bytes < huge_page ? cache_line
                                                       : huge_page};
  MemoryCharge charge(padding + bytes);
  auto* const start = static_cast<std::byte*>(::operator new(padding + bytes, alignment));
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page) madvise(start, bytes, MADV_HUGEPAGE);
#endif
  new (start + padding - sizeof(BlockHeader)) BlockHeader{std::move(charge), padding, alignment};
  return start + padding;
}

void release_host(void* memory) noexcept {
  auto* const header = static_cast<BlockHeader*>(memory) - 1;
  const BlockHeader kept = std::move(*header);  // so that the refund follows the release
  header->~BlockHeader();
  ::operator delete(static_cast<std::byte*>(memory) - kept.padding, kept.alignment);
}

}  // namespace unclip
