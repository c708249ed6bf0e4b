#include "pipeline/grid/hole_depth.h"

#include <algorithm>
#include <numbers>
#include <vector>

namespace unclip::pipeline {
namespace {

constexpr float unreached = 1e30F;

// Half of a chamfer transform: going through the rows in `Direction`, each value becomes at most any that was passed,
// plus `slope` times the way from there.
template <int Direction>
void spread_least(const NodeGrid& grid, HostArray<float>& values, float slope) {
  const float diagonal = slope * std::numbers::sqrt2_v<float>;
  std::vector<float> passed(grid.shape.columns + 2, unreached), current = passed;  // two rows by columns, with margins
  for (int y = Direction > 0 ? 0 : grid.shape.rows - 1; y >= 0 && y < grid.shape.rows; y += Direction) {
    if (!grid.row(y - 2 * Direction).empty()) std::ranges::fill(current, unreached);
    for (const Run& run : grid.row(y)) {
      float *const own = &values[run.first], *const kept = &current[run.x + 1];
      const float* const near = &passed[run.x + 1];
      float least = unreached;
      for (int step = 0; step < run.length; ++step) {
        const int i = Direction > 0 ? step : run.length - 1 - step;
        const float by_passed = kernels::min(near[i] + slope, kernels::min(near[i - 1], near[i + 1]) + diagonal);
        own[i] = kept[i] = least = kernels::min(kernels::min(own[i], by_passed), least + slope);
      }
    }
    passed.swap(current);
  }
}

void spread_least(const NodeGrid& grid, HostArray<float>& values, float slope) {
  spread_least<1>(grid, values, slope);
  spread_least<-1>(grid, values, slope);
}

}  // namespace

HostArray<float> hole_depths(const NodeGrid& grid, const NodeMask& holes) {
  const auto deepest = static_cast<float>(std::max(grid.shape.columns, grid.shape.rows));  // for a hole with no rim
  HostArray<float> depths(grid.shape.count);
  for (const Run& run : grid.runs) {
    for (int i = 0; i < run.length; ++i) depths[run.first + i] = deepest * holes.contains(run.x + i, run.y);
  }
  spread_least(grid, depths, 1);
  for (float& depth : depths) depth = -depth;
  spread_least(grid, depths, depth_decay);
  for (float& depth : depths) depth = std::max(-depth, 1.0F);
  return depths;
}

}  // namespace unclip::pipeline
