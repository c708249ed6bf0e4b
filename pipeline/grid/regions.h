#pragma once

#include "kernels/runtime/host_memory.h"
#include "pipeline/grid/node_grid.h"

namespace unclip::pipeline {

/// The sets of nodes that are joined side to side, numbered in the order of their first nodes.
struct Regions {
  explicit Regions(const NodeGrid& grid);

  HostArray<int> of_runs;
  HostVector<int> sizes;  ///< in nodes
};

}  // namespace unclip::pipeline
