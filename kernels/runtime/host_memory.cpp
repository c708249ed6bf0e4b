#include "kernels/runtime/host_memory.h"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

#include "kernels/runtime/memory_account.h"

namespace unclip {
namespace {

constexpr std::size_t cache_line = 64, huge_page = 2 << 20;
constexpr std::size_t least_spare = 64 << 10, largest_spare = 16 << 20, all_spares = 64 << 20;

struct Block {
  std::byte* start;
  std::size_t bytes;  // after its header

  std::align_val_t alignment() const { return std::align_val_t{bytes < huge_page ? cache_line : huge_page}; }
  void release() const { ::operator delete(start, alignment()); }
};

/// Ends the first cache line of each block.
struct BlockHeader {
  MemoryCharge charge;
  Block block;
  bool is_accounted;
};
static_assert(sizeof(BlockHeader) <= cache_line);

class Spares {
 public:
  bool suit(std::size_t bytes) const { return bytes >= least_spare && bytes <= largest_spare && users_ > 0; }

  /// The smallest that is large enough, unless half of it would be wasted; else one without a start.
  Block take(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto waste = [&](const Block& block) { return block.bytes - bytes; };  // which wraps for a smaller block
    Block* const best = std::ranges::min_element(blocks_.data(), blocks_.data() + count_, {}, waste);
    return count_ > 0 && waste(*best) <= bytes ? remove(best) : Block{nullptr, bytes};
  }

  void keep(Block block) {
    const std::scoped_lock lock(mutex_);
    if (users_ == 0) return block.release();
    while (bytes_ + block.bytes > all_spares) remove(blocks_.data()).release();
    blocks_[count_++] = block;
    bytes_ += block.bytes;
  }

  void add_users(int change) {
    const std::scoped_lock lock(mutex_);
    for (users_ += change; users_ == 0 && count_ > 0;) remove(blocks_.data()).release();
  }

 private:
  Block remove(Block* place) {
    const Block block = *place;
    std::copy(place + 1, blocks_.data() + count_--, place);
    bytes_ -= block.bytes;
    return block;
  }

  std::mutex mutex_;
  std::atomic<int> users_ = 0;
  std::array<Block, all_spares / least_spare> blocks_ = {};  // oldest first
  std::size_t count_ = 0, bytes_ = 0;
};

Spares& spares() {
  static Spares& kept = *new Spares;  // never destroyed, since static objects release memory as the program ends
  return kept;
}

}  // namespace

SpareHostMemory::SpareHostMemory() { spares().add_users(1); }
SpareHostMemory::~SpareHostMemory() { spares().add_users(-1); }

void* allocate_host(std::size_t bytes) {
  MemoryCharge charge(cache_line + bytes);
  const bool is_accounted = MemoryAccount::current() != nullptr;
  Block block = !is_accounted && spares().suit(bytes) ? spares().take(bytes) : Block{nullptr, bytes};
  if (!block.start) {
    block.start = static_cast<std::byte*>(::operator new(cache_line + bytes, block.alignment()));
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page) madvise(block.start, bytes, MADV_HUGEPAGE);
#endif
  }
  new (block.start + cache_line - sizeof(BlockHeader)) BlockHeader{std::move(charge), block, is_accounted};
  return block.start + cache_line;
}

void release_host(void* memory) noexcept {
  auto* const header = static_cast<BlockHeader*>(memory) - 1;
  const BlockHeader kept = std::move(*header);  // so that the refund follows the release
  header->~BlockHeader();
  !kept.is_accounted&& spares().suit(kept.block.bytes) ? spares().keep(kept.block) : kept.block.release();
}

}  // namespace unclip
