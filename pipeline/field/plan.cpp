#include "pipeline/field/plan.h"

namespace unclip::pipeline {

FieldLayout::FieldLayout(const NodeMask& mask, FieldKind kind)
    : components(kind.components),
      grid(mask),
      tiles(tiles_under(mask, kind.pitch)),
      regions(grid),
      layers(stack_layers(grid, regions, kind.largest_region)) {
  if (layers) regions = Regions(layers->stack);
}

FieldPlan::FieldPlan(FieldLayout layout, Route chosen_route, int threads)
    : FieldLayout(std::move(layout)),
      route(chosen_route),
      bundles(bundle_regions(system_grid(), regions, route.bundle_unknowns / components)) {
  if (bundles.empty()) system.emplace(system_grid(), regions, components, route, threads);
}

}  // namespace unclip::pipeline
