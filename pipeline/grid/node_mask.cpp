#include "pipeline/grid/node_mask.h"

#include <algorithm>

namespace unclip::pipeline {
namespace {

// Bit i of the result is set when bit 2i or 2i + 1 is.
std::uint32_t join_pairs(std::uint32_t bits) {
  bits = (bits | bits >> 1) & 0x55555555;
  bits = (bits | bits >> 1) & 0x33333333;
  bits = (bits | bits >> 2) & 0x0f0f0f0f;
  bits = (bits | bits >> 4) & 0x00ff00ff;
  return (bits | bits >> 8) & 0x0000ffff;
}

}  // namespace

NodeMask::NodeMask(int columns, int rows)
    : columns_(columns),
      rows_(rows),
      words_per_row_((columns + 31) / 32),
      words_(std::size_t{1} * words_per_row_ * rows) {}

std::size_t NodeMask::count() const {
  std::size_t count = 0;
  for (const std::uint32_t bits : words_) count += bits ? std::popcount(bits) : 0;
  return count;
}

void NodeMask::insert_run(int first, int last, int y) {
  for (int word = first / 32; word <= last / 32; ++word) {
    const int before = std::max(first - 32 * word, 0), after = std::max(32 * word + 31 - last, 0);
    words_[y * words_per_row_ + word] |= ~0U << before & ~0U >> after;
  }
}

NodeMask NodeMask::grown(int steps) const {
  if (steps == 0) return *this;
  NodeMask result(columns_, rows_);
  for (int y = 0, at = 0; y < rows_; ++y) {
    for (int word = 0; word < words_per_row_; ++word, ++at) {
      std::uint32_t bits = words_[at] | words_[at] << 1 | words_[at] >> 1;
      if (word > 0) bits |= words_[at - 1] >> 31;
      if (word + 1 < words_per_row_) bits |= words_[at + 1] << 31;
      if (y > 0) bits |= words_[at - words_per_row_];
      if (y + 1 < rows_) bits |= words_[at + words_per_row_];
      result.words_[at] = bits;
    }
    result.words_[at - 1] &= ~0U >> (32 * words_per_row_ - columns_);
  }
  return result.grown(steps - 1);
}

NodeMask NodeMask::coarsened(int factor) const { return factor == 1 ? *this : halved().coarsened(factor / 2); }

NodeMask NodeMask::halved() const {
  NodeMask result((columns_ + 1) / 2, (rows_ + 1) / 2);
  for (int y = 0, at = 0; y < rows_; ++y) {
    for (int word = 0; word < words_per_row_; ++word, ++at) {
      result.words_[y / 2 * result.words_per_row_ + word / 2] |= join_pairs(words_[at]) << (word % 2 * 16);
    }
  }
  return result;
}

}  // namespace unclip::pipeline
