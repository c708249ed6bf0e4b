#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "kernels/runtime/host_memory.h"

namespace unclip::solver {

/// The rows of one front, as a bit for each position in the order. Gathering them so needs no branch and hardly any
/// sorting, since a front's rows lie in a few words. Call the members in their order here.
class RowSet {
 public:
  explicit RowSet(int positions) : bits_(positions / 64 + 1), first_rows_(bits_.size()), words_(bits_.size() + 1) {}

  void insert(int position) {
    std::uint64_t& word = bits_[position >> 6];
    words_[used_] = position >> 6;
    used_ += word == 0;
    word |= std::uint64_t{1} << (position & 63);
  }

  /// Numbers the rows by their positions, and counts them.
  int number() {
    std::sort(words_.data(), words_.data() + used_);
    int rows = 0;
    for (int i = 0; i < used_; ++i) {
      first_rows_[words_[i]] = rows;
      rows += std::popcount(bits_[words_[i]]);
    }
    return rows;
  }

  int row_of(int position) const {
    return first_rows_[position >> 6] +
           std::popcount(bits_[position >> 6] & ((std::uint64_t{1} << (position & 63)) - 1));
  }

  /// Writes the position of each row, and leaves the set empty.
  void move_to(int* positions) {
    for (int i = 0; i < used_; ++i) {
      for (std::uint64_t& word = bits_[words_[i]]; word != 0; word &= word - 1)
        *positions++ = 64 * words_[i] + std::countr_zero(word);
    }
    used_ = 0;
  }

 private:
  HostVector<std::uint64_t> bits_;
  HostVector<int> first_rows_;  // of each word
  HostArray<int> words_;        // that are not empty
  int used_ = 0;
};

}  // namespace unclip::solver
