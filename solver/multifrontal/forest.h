// The first and the last step of making a Plan. Between them, a planner finds the rows of each front.
#pragma once

#include <span>

#include "solver/ordering/elimination_tree.h"
#include "solver/plan.h"

namespace unclip::solver {

/// A plan with the tree's order, and a front for each of its nodes that knows its pivots, parent and children.
Plan arrange_by_tiers(EliminationTree tree);

/// Completes all but the entries, once each front knows how many rows it has. A front's list holds the positions of
/// its rows, and then as many places in its parent, of which those of the pivots are not read.
void store_rows(Plan& plan, std::span<int* const> lists, int threads);

}  // namespace unclip::solver
