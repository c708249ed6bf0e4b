// The way into this folder. An app reads its options (options/table.h), plans its jobs (plan.h), and runs them:
//
//     Options options = read_options({{"strength", "0.8"}}, "rebuilt");
//     options.inputs = {"/media/card"};
//     std::vector<Job> jobs = plan_jobs(options);
//     run_batch(jobs, options, [](const Job& job, const Result& result) { puts(json_report(job, result).c_str()); });
#pragma once

#include <functional>
#include <span>

#include "batch/jobs.h"
#include "batch/options/options.h"
#include "batch/report/result.h"

namespace unclip::batch {

/// Hears of each job once it has ended, in order, one at a time and on any thread.
using Listener = std::function<void(const Job& job, const Result& result)>;

/// Throws when a device that the options name is not on this machine. Anything else fails one job alone.
void run_batch(std::span<Job> jobs, const Options& options, const Listener& listener);

}  // namespace unclip::batch
