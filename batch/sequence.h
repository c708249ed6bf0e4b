#pragma once

#include "apps/cli/options.h"
#include "batch/jobs.h"

namespace unclip {

/// Fixes in `options` all that would otherwise be found frame by frame, and so could flicker. Unless they give the
/// levels, it reads every frame, those that are done too, so that a resumed run finds the same. A frame fails whose
/// camera or size differs from the first's.
void lock_sequence(std::span<Job> jobs, Options& options);

}  // namespace unclip
