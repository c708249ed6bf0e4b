#pragma once

#include <span>
#include <vector>

namespace unclip {

/// Where a sparse matrix has entries, by rows (CSR). It refers to its arrays, and does not own them.
/// A matrix's values are a separate array, in the order of `indices`.
struct Pattern {
  int rows = 0, columns = 0;
  std::span<const int> starts;   ///< rows + 1 positions in `indices`, from 0
  std::span<const int> indices;  ///< each row's columns, strictly ascending

  std::span<const int> row(int index) const {
    return indices.subspan(starts[index], starts[index + 1] - starts[index]);
  }
};

/// Where an unknown lies, within 2^28 of the origin. Unknowns may share a point.
struct Point {
  int x, y;
};

enum class Triangle { lower, upper };

/// A matrix in host memory that owns its arrays.
template <class Scalar>
struct SparseMatrix {
  int rows = 0, columns = 0;
  std::vector<int> starts = {0}, indices = {};
  std::vector<Scalar> values = {};

  Pattern pattern() const { return {rows, columns, starts, indices}; }
};

/// Throws std::invalid_argument, naming the row, unless the pattern is as described above.
void require_valid(const Pattern& pattern, int threads);

/// Also requires entry (j, i) wherever there is an entry (i, j).
void require_symmetric(const Pattern& pattern, int threads);

}  // namespace unclip
