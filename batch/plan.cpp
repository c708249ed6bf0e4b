#include "batch/plan.h"

#include <fmt/format.h>

#include "batch/inputs.h"
#include "batch/outputs/names.h"
#include "batch/sequence.h"

namespace unclip::batch {

std::vector<Job> plan_jobs(Options& options) {
  std::vector<Job> jobs = find_inputs(options.inputs, options.output);
  if (!options.output_is_file) {
    assign_folder(jobs, options.output, options.format.suffix);
  } else if (jobs.size() == 1) {
    jobs.front().output = options.output;
  } else {
    throw UsageError(
        fmt::format("{} is one file, but there are {} inputs: name a folder", options.output.string(), jobs.size()));
  }
  protect_inputs(jobs);
  if (options.is_sequence && !options.is_dry_run) lock_sequence(jobs, options);

  std::vector<Job> own;
  for (std::size_t i = options.part - 1; i < jobs.size(); i += options.parts) own.push_back(std::move(jobs[i]));
  return own;
}

}  // namespace unclip::batch
