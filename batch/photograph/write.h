#pragma once

#include "batch/photograph/rebuild.h"
#include "batch/photograph/run_job.h"

namespace unclip::batch {

/// Whether the output needs a mask written beside it: one that is asked for, or one of ours that would go stale.
bool needs_mask(const Placement& placement, const Format& format);

/// Writes the output with its sidecars and its mask, and adds to the warnings in `result`. The output comes last, so
/// that one which is there has all that goes with it. Throws std::runtime_error.
void write_outputs(const Placement& placement, const Options& options, const Means& means, files::Raw& raw,
                   Rebuilt rebuilt, Result& result);

}  // namespace unclip::batch
