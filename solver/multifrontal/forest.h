#pragma once

#include <span>
#include <vector>

#include "kernels/solver/types.h"
#include "solver/ordering/elimination_tree.h"

namespace unclip {

/// Makes a front of each node, with its pivots, parent and children, numbered as Plan describes.
void arrange_by_levels(std::span<const EliminationTree::Node> nodes, std::vector<Front>& fronts,
                       std::vector<int>& level_starts);

}  // namespace unclip
