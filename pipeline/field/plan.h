#pragma once

#include "pipeline/field/bundles.h"
#include "pipeline/field/system_plan.h"
#include "pipeline/grid/layers.h"

namespace unclip::pipeline {

struct FieldKind {
  int pitch, components;
  int largest_region;  ///< in nodes: see layers.h
};

/// A field's nodes, and those of its linear system. Finding them takes one thread.
struct FieldLayout {
  FieldLayout(const NodeMask& mask, FieldKind kind);

  const NodeGrid& system_grid() const { return layers ? layers->stack : grid; }

  int components;
  NodeGrid grid;
  std::vector<Tile> tiles;
  Regions regions;  ///< of the system's grid
  std::optional<Layers> layers;
};

/// All that the host prepares for a field from its mask alone. It needs no device, so it can be made while one works.
struct FieldPlan : FieldLayout {
  FieldPlan(FieldLayout layout, Route chosen_route, int threads);

  int unknowns() const { return system_grid().shape.count * components; }

  Route route;
  std::vector<Bundle> bundles;       ///< each is planned when its turn comes
  std::optional<SystemPlan> system;  ///< when there are no bundles
};

}  // namespace unclip::pipeline
