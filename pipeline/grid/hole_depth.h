#pragma once

#include "pipeline/grid/node_grid.h"

namespace unclip::pipeline {

/// For each node of `grid`, how deep the hole is at it or near it, in nodes, and at least 1. A hole's depth is its
/// greatest distance from the rim; this fades with the distance from there, so that a narrow arm of a wide hole counts
/// as narrow, and two holes change little when they join.
HostArray<float> hole_depths(const NodeGrid& grid, const NodeMask& holes);

}  // namespace unclip::pipeline
