#pragma once

#include <vector>

#include "kernels/runtime/host_memory.h"
#include "solver/multifrontal/staging.h"
#include "solver/plan.h"

namespace unclip::solver {

/// The launches of a Cholesky factorisation. Each holds tiles that do not depend on one another, from all the fronts
/// of a stage: the first diagonal tiles, then one column of tiles for each strip of pivots, then the updates.
struct TileSchedule {
  struct Launch {
    int first_task, tasks;
  };

  HostArray<TileTask> tasks;
  HostVector<HostVector<Launch>> launches;  ///< for each stage
};

/// When no front is left out. The same for every staging.
std::size_t count_tile_tasks(const Plan& plan);

/// Leaves out the fronts that have no more than `skipped_strips`.
TileSchedule schedule_tiles(const Plan& plan, const Staging& staging, int skipped_strips);

}  // namespace unclip::solver
