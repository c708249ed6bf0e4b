#pragma once

#include "solver/ordering/column_tree.h"
#include "solver/ordering/elimination_tree.h"

namespace unclip::solver {

/// A tree of fronts, and an estimate of what factoring it costs.
struct Amalgamation {
  EliminationTree tree;
  double work = 0;  ///< in flops, with the handling of tiles counted as so many more
  int tiers = 0;
};

/// Merges columns into fronts, children into parents and then siblings, wherever the zeros that this adds cost less
/// than the tiles that it saves.
Amalgamation amalgamate(const ColumnTree& columns);

}  // namespace unclip::solver
