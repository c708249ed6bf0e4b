#pragma once

#include <vector>

#include "kernels/solver/types.h"

namespace unclip::solver {

/// The launches of a dense Cholesky factorisation. Step k finishes strip k of the columns, which takes a few groups a
/// long time. The rest of the device meanwhile updates later strips with those before k, so that each strip lacks only
/// the last when its own step comes.
struct DenseSchedule {
  struct Step {
    int finishers;  ///< groups
    int first_update, updates;
  };

  std::vector<Step> steps;
  std::vector<DenseUpdate> updates;
};

/// Most updates could be made in the first steps, and the last would then leave the device idle. So each step gets the
/// same share, in whole rounds of `compute_units` groups, and the strips that are due soonest go first.
DenseSchedule schedule_dense(int strips, int compute_units);

}  // namespace unclip::solver
