#pragma once

#include <vector>

#include "pipeline/grid/node_grid.h"

namespace unclip {

/// The sets of nodes that are joined side to side, numbered in the order of their first nodes.
struct Regions {
  explicit Regions(const NodeGrid& grid);

  HostArray<int> of_nodes;
  std::vector<int> sizes;  ///< in nodes
};

}  // namespace unclip
