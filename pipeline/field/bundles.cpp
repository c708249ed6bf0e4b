#include "pipeline/field/bundles.h"

#include <algorithm>

namespace unclip::pipeline {

NodeGrid Bundle::grid() const {
  const int top = runs.front().y;
  NodeMask mask(columns, runs.back().y + 1 - top);
  for (const Run& run : runs) mask.insert_run(run.x, run.end() - 1, run.y - top);
  return NodeGrid(mask);
}

Buffer<FieldTerms> Bundle::take(Device& device, const Buffer<FieldTerms>& whole) const {
  Buffer<FieldTerms> part(device, nodes);
  const auto* const source = static_cast<const FieldTerms*>(whole.memory());
  auto* next = static_cast<FieldTerms*>(part.memory());
  for (const Run& run : runs) next = std::copy_n(source + run.first, run.length, next);
  return part;
}

void Bundle::put_back(const Buffer<float>& part, int components, Buffer<float>& whole) const {
  const auto* next = static_cast<const float*>(part.memory());
  auto* const target = static_cast<float*>(whole.memory());
  for (const Run& run : runs) {
    std::copy_n(next, run.length * components, target + run.first * components);
    next += run.length * components;
  }
}

std::vector<Bundle> bundle_regions(const NodeGrid& grid, const Regions& regions, int most_nodes) {
  std::vector<Bundle> bundles;
  HostArray<int> bundle_of_regions(regions.sizes.size());
  for (std::size_t region = 0; region < regions.sizes.size(); ++region) {
    if (bundles.empty() || bundles.back().nodes > most_nodes - regions.sizes[region])
      bundles.push_back({grid.shape.columns});
    bundles.back().nodes += regions.sizes[region];
    bundle_of_regions[region] = static_cast<int>(bundles.size()) - 1;
  }
  if (bundles.size() < 2) return {};
  for (std::size_t run = 0; run < grid.runs.size(); ++run)
    bundles[bundle_of_regions[regions.of_runs[run]]].runs.push_back(grid.runs[run]);
  return bundles;
}

}  // namespace unclip::pipeline
