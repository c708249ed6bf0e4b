#pragma once

#include <vector>

#include "batch/jobs.h"
#include "batch/options/options.h"

namespace unclip::batch {

/// Finds the inputs and gives each the name that its output would like. For a sequence it also reads every frame, and
/// locks `options` and the jobs' clip levels. Returns the share that `--part` names: every part plans the whole batch,
/// so that no two of them give out one name. Throws UsageError.
std::vector<Job> plan_jobs(Options& options);

}  // namespace unclip::batch
