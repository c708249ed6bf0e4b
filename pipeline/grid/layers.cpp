#include "pipeline/grid/layers.h"

#include <algorithm>

namespace unclip::pipeline {
namespace {

float layer_for(int size, int largest_region) {
  float layer = 0;
  for (int finer = 0; finer + 1 < layer_count; ++finer) {
    const float fullness = static_cast<float>(size >> 2 * finer) / static_cast<float>(largest_region);
    layer += std::clamp((fullness - fading_share) / (1 - fading_share), 0.0F, 1.0F);
  }
  return layer;
}

}  // namespace

std::optional<Layers> stack_layers(const NodeGrid& grid, const Regions& regions, int largest_region) {
  std::vector<float> blends(regions.sizes.size());
  std::ranges::transform(regions.sizes, blends.begin(), [&](int size) { return layer_for(size, largest_region); });
  if (std::ranges::all_of(blends, [](float blend) { return blend == 0; })) return std::nullopt;

  HostArray<float> of_nodes(grid.shape.count);
  NodeMask stack(grid.shape.columns, layer_top(grid.shape, layer_count));
  for (std::size_t i = 0; i < grid.runs.size(); ++i) {
    const Run& run = grid.runs[i];
    const float blend = blends[regions.of_runs[i]];
    std::fill_n(&of_nodes[run.first], run.length, blend);
    for (int layer = static_cast<int>(blend); is_on_layer(blend, layer); ++layer) {
      stack.insert_run(run.x >> layer, (run.end() - 1) >> layer, layer_top(grid.shape, layer) + (run.y >> layer));
    }
  }
  return Layers{std::move(of_nodes), NodeGrid(stack)};
}

}  // namespace unclip::pipeline
