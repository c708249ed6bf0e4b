#pragma once

#include "batch/jobs.h"
#include "batch/options/options.h"

namespace unclip::batch {

/// Fixes all that would otherwise be found frame by frame, and so could flicker: the headroom and the roll-off in
/// `options`, and the clip levels in the jobs. It reads every frame, those that are done too, so that a resumed run
/// finds the same. With the levels and the headroom given, it reads none. A frame fails whose camera or size differs
/// from the first's.
void lock_sequence(std::span<Job> jobs, Options& options);

}  // namespace unclip::batch
