#pragma once

#include <span>
#include <vector>

#include "kernels/runtime/host_memory.h"
#include "kernels/solver/types.h"
#include "solver/ordering/dissection.h"
#include "solver/pattern.h"

namespace unclip {

/// All that a multifrontal factorisation needs to know of a symmetric pattern: the order of elimination and the forest
/// of fronts. It holds no values and belongs to no device, so any number of factors may share it.
///
/// Fronts are numbered tier by tier, the deepest first. So a front's children lie in the tier just before its own,
/// and the children of a run of fronts are a run.
struct Plan {
  HostArray<int> order;  ///< the unknown at each position
  HostVector<solver::Front> fronts;
  HostVector<int> tier_starts;  ///< in `fronts`, and one more for the end

  HostArray<int> rows;          ///< for each row of each front, its position in `order`
  HostArray<int> places;        ///< likewise, for a row of the boundary, its row in the parent
  HostArray<int> strip_starts;  ///< for each child and strip of its parent, the child's first row from that strip on

  // These two are empty in a plan that was made without a pattern. Cholesky then takes an EntryMap.
  HostArray<int> entry_starts;  ///< the pattern's starts
  HostArray<int> entry_rows;    ///< for entry (i, j), the row of j in the front of i; -1 when j comes before i

  int unknowns() const { return static_cast<int>(order.size()); }
  int tiers() const { return static_cast<int>(tier_starts.size()) - 1; }

  /// The entries of L, with the zeros that the fronts hold.
  double factor_entries() const;
  /// The additions and multiplications of a Cholesky factorisation.
  double flops() const;
};

/// Plans for a symmetric pattern, both triangles of it, by nested dissection of `points`. Throws std::invalid_argument.
Plan make_plan(const Pattern& pattern, std::span<const Point> points, int threads);

/// Likewise for unknowns that have no coordinates: by nested dissection of the graph, or by approximate minimum degree
/// where that suits the graph better.
Plan make_plan(const Pattern& pattern, int threads);

/// Plans for an order found elsewhere. The pattern must be valid, and the tree must suit it.
Plan make_plan(const Pattern& pattern, solver::EliminationTree tree, int threads);

}  // namespace unclip
