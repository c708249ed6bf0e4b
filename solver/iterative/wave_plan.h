#pragma once

#include <vector>

#include "kernels/runtime/host_memory.h"
#include "kernels/solver/types.h"

namespace unclip::solver {

/// The waves of a triangle, as the host sees them. A row has entries only in the columns of earlier waves, and its own.
/// Taken backwards, the same waves serve the transpose.
struct WavePlan {
  std::vector<int> order;         ///< the unknown at each position, ascending within a wave
  HostVector<int> wave_starts;    ///< in `order`, and one more for the end
  std::vector<WaveSweep> sweeps;  ///< the launches that cover the waves

  int unknowns() const { return static_cast<int>(order.size()); }
  int waves() const { return static_cast<int>(wave_starts.size()) - 1; }
};

}  // namespace unclip::solver
