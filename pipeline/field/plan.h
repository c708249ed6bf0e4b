#pragma once

#include "pipeline/field/system_plan.h"
#include "pipeline/grid/layers.h"

namespace unclip::pipeline {

struct FieldKind {
  int pitch, components;
  int largest_region;  ///< in nodes: see layers.h
};

/// All that the host prepares for a field from its mask alone. It needs no device, so it can be made while one works.
struct FieldPlan {
  FieldPlan(const NodeMask& mask, FieldKind kind, Route route, int threads);

  NodeGrid grid;
  std::vector<Tile> tiles;
  Regions regions;
  std::optional<Layers> layers;
  SystemPlan system;
};

}  // namespace unclip::pipeline
