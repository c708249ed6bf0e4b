#pragma once

#include <vector>

#include "apps/cli/options.h"
#include "batch/jobs.h"

namespace unclip {

inline constexpr const char* already_done = "its output is there; --overwrite redoes it";

/// Finds the inputs, names their outputs, and marks those that are done. Throws UsageError.
std::vector<Job> plan_jobs(const Options& options);

void skip_done(std::span<Job> jobs);

/// The share that `--part` names. Every part plans the whole batch, so that no two of them give out one name.
std::vector<Job> own_part(std::vector<Job> jobs, const Options& options);

}  // namespace unclip
