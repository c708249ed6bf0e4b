#pragma once

#include "solver/iterative/wave_triangle.h"

namespace unclip {

/// The order of elimination, which trades the number of iterations against the number of waves in each.
enum class Wavefronts {
  automatic,  ///< wrapped on a GPU where that halves the time of a sweep, else kept
  kept,       ///< the pattern's own order: the fewest iterations, and a wave for each wavefront
  wrapped     ///< some tens of wide waves, for about three times the iterations on a biharmonic system
};

namespace solver {

/// The lower triangle of a symmetric pattern, in that order. Throws std::invalid_argument for any other pattern.
WaveTriangle analyse_symmetric(Device& device, const DevicePattern& pattern, Wavefronts wavefronts);

}  // namespace solver
}  // namespace unclip
