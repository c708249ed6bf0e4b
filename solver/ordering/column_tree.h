#pragma once

#include <span>
#include <vector>

#include "solver/pattern.h"

namespace unclip::solver {

/// The elimination tree of the single columns of a Cholesky factor, in postorder. All is indexed by position.
struct ColumnTree {
  std::vector<int> order;       ///< the unknown at each position
  std::vector<int> parents;     ///< a root has the number of columns
  std::vector<int> boundaries;  ///< the entries of L below the diagonal

  int size() const { return static_cast<int>(order.size()); }
};

/// The tree for eliminating a symmetric pattern in `order`. Its own order differs, but gives the same fill.
ColumnTree make_column_tree(const Pattern& pattern, std::span<const int> order);

std::vector<int> inverse_permutation(std::span<const int> order);

}  // namespace unclip::solver
