#include "pipeline/grid/hole_depth.h"

#include <algorithm>
#include <numbers>
#include <vector>

namespace unclip::pipeline {
namespace {

constexpr float unreached = 1e30F;

// Half of a chamfer transform: going through the rows in `direction`, each value becomes at most any that was passed,
// plus `slope` times the way from there.
void spread_least(const NodeGrid& grid, HostArray<float>& values, float slope, int direction) {
  const float diagonal = slope * std::numbers::sqrt2_v<float>;
  std::vector<float> margined(grid.shape.columns + 2, unreached);
  float* const passed = margined.data() + 1;  // the row before, by columns
  for (int y = direction > 0 ? 0 : grid.shape.rows - 1; y >= 0 && y < grid.shape.rows; y += direction) {
    for (const Run& run : grid.row(y)) {
      float* const own = &values[run.first];
      const float* const near = passed + run.x;
      for (int i = 0; i < run.length; ++i) {
        own[i] = kernels::min(own[i], kernels::min(near[i] + slope, kernels::min(near[i - 1], near[i + 1]) + diagonal));
      }
      float least = unreached;
      for (int i = direction > 0 ? 0 : run.length - 1; i >= 0 && i < run.length; i += direction) {
        own[i] = least = kernels::min(own[i], least + slope);
      }
    }
    for (const Run& run : grid.row(y - direction)) std::fill_n(passed + run.x, run.length, unreached);
    for (const Run& run : grid.row(y)) std::copy_n(&values[run.first], run.length, passed + run.x);
  }
}

}  // namespace

HostArray<float> hole_depths(const NodeGrid& grid, const NodeMask& holes) {
  const auto deepest = static_cast<float>(std::max(grid.shape.columns, grid.shape.rows));  // for a hole with no rim
  HostArray<float> depths(grid.shape.count);
  std::ranges::transform(grid.nodes, depths.begin(),
                         [&](Node node) { return deepest * holes.contains(node.x, node.y); });
  for (const int direction : {1, -1}) spread_least(grid, depths, 1, direction);
  for (float& depth : depths) depth = -depth;
  for (const int direction : {1, -1}) spread_least(grid, depths, depth_decay, direction);
  for (float& depth : depths) depth = std::max(-depth, 1.0F);
  return depths;
}

}  // namespace unclip::pipeline
