#include "kernels/runtime/memory_pool.h"

#include <algorithm>
#include <bit>
#include <string>

#include "kernels/runtime/error.h"
#include "kernels/runtime/memory_account.h"

namespace unclip {
namespace {

// The host's allocator keeps smaller blocks by itself, and can cut them to any size.
constexpr std::size_t least_host_spare = 32 << 20;

}  // namespace

std::size_t footprint(std::size_t bytes) {
  const std::size_t step = std::max<std::size_t>(std::bit_floor(bytes) / 8, 64);
  return (bytes + step - 1) / step * step;
}

MemoryPool::~MemoryPool() { trim_spares_to(0); }

Backend::Memory MemoryPool::take(std::size_t bytes) {
  bytes = footprint(bytes);
  const std::scoped_lock lock(mutex_);
  if (bytes > limit_ - in_use_) {
    throw OutOfMemory("out of memory for buffers: " + std::to_string(bytes) + " more bytes are needed, with " +
                      std::to_string(in_use_) + " of " + std::to_string(limit_) + " in use");
  }
  const std::size_t needed = in_use_ + bytes;
  record_ = std::max(record_, needed);

  Backend::Memory memory = nullptr;
  const auto excess_of = [&](const Block& block) { return block.bytes - bytes; };  // which wraps for a smaller block
  const auto spare = std::ranges::min_element(spares_, {}, excess_of);
  if (spare != spares_.end() && excess_of(*spare) <= std::min(bytes, allowed_excess_ - excess_)) {
    if (spare->bytes > bytes) oversized_.push_back(*spare);
    memory = spare->memory;
    excess_ += spare->bytes - bytes;
    spare_ -= spare->bytes;
    spares_.erase(spare);
  } else {
    trim_spares_to(std::min(limit_, 2 * record_ + std::min(record_, allowed_excess_)) - needed);
    memory = backend_.allocate(bytes);
  }
  in_use_ = needed;
  peak_ = std::max(peak_, in_use_);
  return memory;
}

void MemoryPool::give_back(Backend::Memory memory, std::size_t bytes) noexcept {
  bytes = footprint(bytes);
  const std::scoped_lock lock(mutex_);
  in_use_ -= bytes;
  if (const auto block = std::ranges::find(oversized_, memory, &Block::memory); block != oversized_.end()) {
    excess_ -= block->bytes - bytes;
    bytes = block->bytes;
    oversized_.erase(block);
  }
  if (account() != nullptr || (backend_.shares_host_memory() && bytes < least_host_spare))
    return backend_.release(memory);
  spare_ += bytes;
  spares_.push_back({memory, bytes});
}

void MemoryPool::trim_spares_to(std::size_t bytes) {
  auto kept = spares_.begin();
  for (; spare_ > bytes; ++kept) {
    backend_.release(kept->memory);
    spare_ -= kept->bytes;
  }
  spares_.erase(spares_.begin(), kept);
}

const MemoryAccount* MemoryPool::account() const {
  return backend_.shares_host_memory() ? MemoryAccount::current().get() : nullptr;
}

std::size_t MemoryPool::available() const {
  return std::min(limit_ - in_use(), account() != nullptr ? account()->available() : limit_);
}

std::size_t MemoryPool::in_use() const {
  const std::scoped_lock lock(mutex_);
  return in_use_;
}

std::size_t MemoryPool::peak() const {
  const std::scoped_lock lock(mutex_);
  return peak_;
}

void MemoryPool::reset_peak() {
  const std::scoped_lock lock(mutex_);
  peak_ = in_use_;
}

}  // namespace unclip
