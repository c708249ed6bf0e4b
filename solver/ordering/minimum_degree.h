#pragma once

#include "solver/ordering/elimination_tree.h"
#include "solver/pattern.h"

namespace unclip::solver {

/// Orders a valid symmetric pattern by approximate minimum degree, which needs no geometry. Where that leaves long
/// chains of thin fronts, as it does for a band, some fill is given up for a shallow tree.
EliminationTree order_by_minimum_degree(const Pattern& pattern);

}  // namespace unclip::solver
