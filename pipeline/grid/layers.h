#pragma once

#include <optional>

#include "pipeline/grid/regions.h"

namespace unclip::pipeline {

/// A field's regions, each on the grid that suits its size. nodes.h describes the stack.
struct Layers {
  HostArray<float> of_nodes;  ///< of the fine grid; between two layers, a node takes a blend of both
  NodeGrid stack;
};

/// A factorisation's cost grows faster than its region, and a wide region's field is smooth. So each goes on the first
/// layer where it has about `largest_region` nodes or fewer, or else on the last. One that is nearly too large fades
/// into the next layer, so that a growing region does not flicker. Nothing when all stay on the first.
std::optional<Layers> stack_layers(const NodeGrid& grid, const Regions& regions, int largest_region);

}  // namespace unclip::pipeline
