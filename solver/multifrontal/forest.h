#pragma once

#include <span>
#include <vector>

#include "kernels/runtime/host_memory.h"
#include "kernels/solver/types.h"
#include "solver/ordering/elimination_tree.h"

namespace unclip::solver {

/// Makes a front of each node, with its pivots, parent and children, numbered as Plan describes.
void arrange_by_tiers(std::span<const EliminationTree::Node> nodes, HostVector<Front>& fronts,
                      HostVector<int>& tier_starts);

}  // namespace unclip::solver
