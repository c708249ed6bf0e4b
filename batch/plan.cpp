#include "batch/plan.h"

#include <fmt/core.h>

#include "batch/inputs.h"
#include "batch/outputs.h"

namespace unclip {

std::vector<Job> plan_jobs(const Options& options) {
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
  if (!options.overwrites) find_done(jobs);
  return jobs;
}

void skip_done(std::span<Job> jobs) {
  for (Job& job : jobs) {
    if (job.is_done) job.skip(already_done);
  }
}

std::vector<Job> own_part(std::vector<Job> jobs, const Options& options) {
  std::vector<Job> own;
  for (std::size_t i = options.part - 1; i < jobs.size(); i += options.parts) own.push_back(std::move(jobs[i]));
  return own;
}

}  // namespace unclip
