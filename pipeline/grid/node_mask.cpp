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
  const int last = words_per_row_ - 1;
  for (int y = 0; y < rows_; ++y) {
    const std::uint32_t *own = row(y), *above = row(std::max(y - 1, 0)), *below = row(std::min(y + 1, rows_ - 1));
    std::uint32_t* const target = result.words_.data() + y * words_per_row_;
    for (int word = 0; word <= last; ++word)
      target[word] = own[word] | own[word] << 1 | own[word] >> 1 | above[word] | below[word];
    for (int word = 0; word < last; ++word) target[word] |= own[word + 1] << 31;
    for (int word = 1; word <= last; ++word) target[word] |= own[word - 1] >> 31;
    target[last] &= ~0U >> (32 * words_per_row_ - columns_);
  }
  return result.grown(steps - 1);
}

NodeMask NodeMask::coarsened(int factor) const { return factor == 1 ? *this : halved().coarsened(factor / 2); }

NodeMask NodeMask::halved() const {
  NodeMask result((columns_ + 1) / 2, (rows_ + 1) / 2);
  std::vector<std::uint32_t> joined(words_per_row_ + 1);
  for (int y = 0; y < result.rows_; ++y) {
    const std::uint32_t *upper = row(2 * y), *lower = row(std::min(2 * y + 1, rows_ - 1));
    for (int word = 0, end = words_per_row_; word < end; ++word) joined[word] = join_pairs(upper[word] | lower[word]);
    std::uint32_t* const target = result.words_.data() + y * result.words_per_row_;
    for (int word = 0, end = result.words_per_row_; word < end; ++word)
      target[word] = joined[2 * word] | joined[2 * word + 1] << 16;
  }
  return result;
}

}  // namespace unclip::pipeline
