#include "kernels/runtime/host_memory.h"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include "kernels/runtime/memory_account.h"

namespace unclip {
namespace {

constexpr std::size_t cache_line = 64, huge_page = 2 << 20;

/// Lies just before each block.
struct BlockHeader {
  MemoryCharge charge;
  std::align_val_t alignment;
};
static_assert(sizeof(BlockHeader) <= cache_line);

}  // namespace

void* allocate_host(std::size_t bytes) {
  const std::align_val_t alignment{bytes < huge_page ? cache_line : huge_page};
  MemoryCharge charge(cache_line + bytes);
  auto* const start = static_cast<std::byte*>(::operator new(cache_line + bytes, alignment));
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page) madvise(start, bytes, MADV_HUGEPAGE);
#endif
  new (start + cache_line - sizeof(BlockHeader)) BlockHeader{std::move(charge), alignment};
  return start + cache_line;
}

void release_host(void* memory) noexcept {
  auto* const header = static_cast<BlockHeader*>(memory) - 1;
  const BlockHeader kept = std::move(*header);  // so that the refund follows the release
  header->~BlockHeader();
  ::operator delete(static_cast<std::byte*>(memory) - cache_line, kept.alignment);
}

}  // namespace unclip
