#include "pipeline/field/plan.h"

namespace unclip {
namespace {

// Upper bounds, which cover the grid, its regions, depths and layers, and the masks that they come from.
constexpr std::size_t bytes_per_node = 28, bytes_per_word = 48;

NodeGrid grid_within_budget(const NodeMask& mask, Route route) {
  route.charge(bytes_per_node * mask.count() + bytes_per_word * mask.words().size());
  return NodeGrid(mask);
}

}  // namespace

FieldPlan::FieldPlan(const NodeMask& mask, FieldKind kind, Route route, int threads)
    : grid(grid_within_budget(mask, route)),
      tiles(tiles_under(mask, kind.pitch)),
      regions(grid),
      layers(stack_layers(grid, regions, kind.largest_region)),
      system(layers ? layers->stack : grid, kind.components, route, threads) {}

}  // namespace unclip
