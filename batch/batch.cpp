#include "batch/batch.h"

#include "batch/gpu.h"
#include "batch/outputs/placement.h"
#include "batch/photograph/run_job.h"
#include "batch/workers.h"

namespace unclip::batch {

void run_batch(std::span<Job> jobs, const Options& options, const Listener& listener) {
  const auto picture_sizes =
      options.report.empty() ? std::nullopt : std::optional(PictureSizes::for_cards(jobs.size()));
  std::optional<SharedGpu> gpu;
  if (!options.is_dry_run) gpu.emplace(options, jobs.size());
  std::vector<Result> results(jobs.size());
  work_side_by_side(
      jobs, options,
      [&](Job& job, const Turn& turn) {
        const Placement placement = place(job, options);
        if (gpu) {
          results[&job - jobs.data()] =
              run_job(job, placement, options, {turn, [&] { return gpu->borrow(); }, picture_sizes});
        } else {
          job.output = placement.output;
          job.skip(placement.reason_to_skip.value_or("a dry run"));
        }
      },
      [&](const Job& job) { listener(job, std::exchange(results[&job - jobs.data()], {})); });
}

}  // namespace unclip::batch
