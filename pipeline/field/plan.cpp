#include "pipeline/field/plan.h"

namespace unclip::pipeline {

FieldPlan::FieldPlan(const NodeMask& mask, FieldKind kind, Route route, int threads)
    : grid(mask),
      tiles(tiles_under(mask, kind.pitch)),
      regions(grid),
      layers(stack_layers(grid, regions, kind.largest_region)),
      system(layers ? layers->stack : grid, kind.components, route, threads) {}

}  // namespace unclip::pipeline
