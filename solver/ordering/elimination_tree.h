#pragma once

#include <vector>

#include "kernels/runtime/host_memory.h"

namespace unclip::solver {

/// An order of elimination, cut into the runs that become fronts. Two unknowns that share an entry lie in one run, or
/// the run of one is an ancestor of the other's.
struct EliminationTree {
  struct Node {
    int first, count;  ///< its run in `order`
    int parent;        ///< a later node; -1 for a root
  };

  HostArray<int> order;    ///< the unknowns, first eliminated first
  HostVector<Node> nodes;  ///< by `first`
};

}  // namespace unclip::solver
