#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "kernels/runtime/host_memory.h"

namespace unclip::pipeline {

/// One bit for each place of a grid, in rows of 32-bit words.
class NodeMask {
 public:
  /// All clear.
  NodeMask(int columns, int rows);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  int words_per_row() const { return words_per_row_; }
  HostVector<std::uint32_t>& words() { return words_; }
  const HostVector<std::uint32_t>& words() const { return words_; }

  std::size_t count() const;
  bool contains(int x, int y) const { return (words_[y * words_per_row_ + x / 32] >> (x % 32) & 1) != 0; }

  /// Sets the bits of row `y` from `first` to `last`, both included.
  void insert_run(int first, int last, int y);

  /// Calls `visit(x, y)` for each bit that is set, by rows.
  void for_each(auto visit) const {
    for (int y = 0, word = 0; y < rows_; ++y) {
      for (int x = 0; x < columns_; x += 32, ++word) {
        for (std::uint32_t bits = words_[word]; bits != 0; bits &= bits - 1) visit(x + std::countr_zero(bits), y);
      }
    }
  }

  /// With all places within `steps` moves along rows and columns.
  NodeMask grown(int steps) const;

  /// On a grid `factor` times as coarse, a power of two: set where any of the fine places is.
  NodeMask coarsened(int factor) const;

 private:
  const std::uint32_t* row(int y) const { return words_.data() + y * words_per_row_; }
  NodeMask halved() const;

  int columns_, rows_, words_per_row_;
  HostVector<std::uint32_t> words_;
};

}  // namespace unclip::pipeline
