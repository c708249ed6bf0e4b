#pragma once

#include <span>
#include <vector>

#include "kernels/runtime/backend.h"
#include "kernels/runtime/host_memory.h"
#include "kernels/solver/types.h"
#include "solver/pattern.h"

namespace unclip::solver {

/// A triangle of a square pattern, permuted to a lower triangle whose rows come in waves: a row has entries only in
/// the columns of earlier waves, and its own. Taken backwards, the same waves serve the transpose.
struct WavePlan {
  HostVector<int> order;         ///< the unknown at each position
  HostVector<int> wave_starts;   ///< in `order`, and one more for the end
  HostVector<WaveSweep> sweeps;  ///< the launches that cover the waves

  HostVector<int> starts, columns;  ///< by rows, ascending; every row ends in its diagonal
  HostVector<int> sources;          ///< each entry's place among the pattern's; -1 for a diagonal that it lacks
  HostVector<int> mirror_starts;    ///< by columns, without the diagonal
  HostVector<Mirror> mirrors;

  int unknowns() const { return static_cast<int>(order.size()); }
  int waves() const { return static_cast<int>(wave_starts.size()) - 1; }
};

/// Plans for the triangle in which each unknown depends on those that come before it in `sequence`.
WavePlan plan_waves(const DeviceInfo& device, const Pattern& pattern, std::span<const int> sequence);

/// 0, 1, 2 and so on, which gives the lower triangle.
HostVector<int> natural_sequence(const Pattern& pattern);

/// A sequence that needs about `waves` waves: the wavefronts of the pattern's own order, dealt out in rotation.
HostVector<int> wrap_wavefronts(const Pattern& pattern, int waves);

}  // namespace unclip::solver
