#include "solver/pattern.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip {
namespace {

constexpr int rows_per_run = 4096;

[[noreturn]] void refuse(int row, const std::string& cause) {
  throw std::invalid_argument("row " + std::to_string(row) + " of the matrix " + cause);
}

void require_valid_row(const Pattern& pattern, int row) {
  const int first = pattern.starts[row], last = pattern.starts[row + 1];
  if (first < 0 || last < first || last > std::ssize(pattern.indices)) refuse(row, "has a start out of order");
  if (first == last) return;
  int descents = 0;
  for (int entry = first + 1; entry < last; ++entry) descents += pattern.indices[entry - 1] >= pattern.indices[entry];
  if (descents) refuse(row, "has unsorted or repeated columns");
  if (pattern.indices[first] < 0 || pattern.indices[last - 1] >= pattern.columns) {
    refuse(row, "has a column out of range");
  }
}

// Changes sign when its arguments are exchanged, so the entries of a symmetric pattern cancel. That needs no search,
// and other patterns cancel only by a coincidence of 64 bits.
std::uint64_t signed_hash(std::uint64_t row, std::uint64_t column) {
  const std::uint64_t mixed = (row * column + row + column + 1) * 0x9e3779b97f4a7c15;
  return (mixed ^ (mixed >> 29)) * (row - column);
}

}  // namespace

void require_valid(const Pattern& pattern, int threads) {
  if (pattern.rows < 0 || pattern.columns < 0) throw std::invalid_argument("the matrix has a negative size");
  if (std::ssize(pattern.starts) - 1 != pattern.rows || pattern.starts.front() != 0 ||
      pattern.starts.back() != std::ssize(pattern.indices)) {
    throw std::invalid_argument("the matrix needs a start for each row and one more, from 0 to the number of entries");
  }
  parallel_for(threads, pattern.rows, rows_per_run, [&](int first, int last, int) {
    for (int row = first; row < last; ++row) require_valid_row(pattern, row);
  });
}

void require_symmetric(const Pattern& pattern, int threads) {
  require_valid(pattern, threads);
  if (pattern.rows != pattern.columns) throw std::invalid_argument("the matrix is not square");
  std::atomic<std::uint64_t> total = 0;
  parallel_for(threads, pattern.rows, rows_per_run, [&](int first, int last, int) {
    std::uint64_t sum = 0;
    for (int row = first; row < last; ++row) {
      for (const int column : pattern.row(row)) sum += signed_hash(row, column);
    }
    total += sum;
  });
  if (total == 0) return;
  for (int row = 0; row < pattern.rows; ++row) {
    for (const int column : pattern.row(row)) {
      if (!std::ranges::binary_search(pattern.row(column), row)) {
        refuse(row, "has an entry in column " + std::to_string(column) + " with no mirror image: give both triangles");
      }
    }
  }
}

}  // namespace unclip
