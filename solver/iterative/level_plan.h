#pragma once

#include <span>
#include <vector>

#include "kernels/runtime/backend.h"
#include "kernels/solver/types.h"
#include "solver/pattern.h"

namespace unclip {

/// A triangle of a square pattern, permuted to a lower triangle whose rows come in levels: a row has entries only in
/// the columns of earlier levels, and its own. Taken backwards, the same levels serve the transpose.
struct LevelPlan {
  std::vector<int> order;          ///< the unknown at each position
  std::vector<int> level_starts;   ///< in `order`, and one more for the end
  std::vector<LevelSweep> sweeps;  ///< the launches that cover the levels

  std::vector<int> starts, columns;  ///< by rows, ascending; every row ends in its diagonal
  std::vector<int> sources;          ///< each entry's place among the pattern's; -1 for a diagonal that it lacks
  std::vector<int> mirror_starts;    ///< by columns, without the diagonal
  std::vector<Mirror> mirrors;

  int unknowns() const { return static_cast<int>(order.size()); }
  int levels() const { return static_cast<int>(level_starts.size()) - 1; }
};

/// Plans for the triangle in which each unknown depends on those that come before it in `sequence`.
LevelPlan plan_levels(const DeviceInfo& device, const Pattern& pattern, std::span<const int> sequence);

/// 0, 1, 2 and so on, which gives the lower triangle.
std::vector<int> natural_sequence(const Pattern& pattern);

/// A sequence that needs about `levels` levels: the wavefronts of the pattern's own order, dealt out in rotation.
std::vector<int> wrap_wavefronts(const Pattern& pattern, int levels);

}  // namespace unclip
