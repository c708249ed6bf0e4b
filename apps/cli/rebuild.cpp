#include "apps/cli/rebuild.h"

#include "apps/cli/commands.h"
#include "apps/cli/progress.h"
#include "batch/memory.h"
#include "batch/overlap.h"
#include "batch/plan.h"
#include "batch/sequence.h"
#include "files/raw/limits.h"

namespace unclip {
namespace {

bool rehearse(std::vector<Job> jobs, const Options& options) {
  Progress progress(jobs, options);
  for (Job& job : jobs) {
    job.attempt([&] { require_readable(job.input); });
    job.skip(job.is_done ? already_done : "a dry run");
    progress.tell(job, {});
  }
  progress.finish();
  return none_failed(jobs);
}

}  // namespace

void rebuild_batch(std::span<Job> jobs, const Options& options, DeviceChoice& devices, const Listener& listener) {
  using Item = std::pair<Job*, Frame>;
  const int picture_side = options.report.empty() ? 0 : Page::picture_side(jobs.size());
  const auto read = [&](std::size_t index) {
    Item item(&jobs[index], Frame(options, picture_side));
    jobs[index].attempt([&] { item.second.read(jobs[index].input); });
    return item;
  };
  const auto survey = [](Item& item) { item.first->attempt([&] { item.second.find_levels(); }); };
  const auto process = [&](Item& item) {
    item.first->attempt([&] {
      const library::Device& device = devices.next();
      devices.run(item.second.values(), static_cast<int>(&jobs.back() - item.first),
                  [&] { item.second.reconstruct(device, devices.cpu()); });
    });
  };
  const auto write = [&](Item& item) {
    if (item.first->is_done) item.first->skip(already_done);
    item.first->attempt([&] { item.second.write(item.first->output); });
    listener(*item.first, item.second);
  };
  options.memory == 0 ? overlap(jobs.size(), read, survey, process, write)
                      : one_by_one(jobs.size(), read, survey, process, write);
}

bool rebuild(Options options) {
  std::vector<Job> jobs = plan_jobs(options);
  if (options.is_dry_run) return rehearse(own_part(std::move(jobs), options), options);
  if (options.memory > 0) return_memory_promptly();
  DeviceChoice devices(options);
  std::optional<Page> page;
  if (!options.report.empty())
    page.emplace(options.report,
                 Page::Captions{"Before", "After", "Clipped: one channel yellow, two orange, three red"});
  if (options.is_sequence) lock_sequence(jobs, options);
  jobs = own_part(std::move(jobs), options);
  if (!page) skip_done(jobs);  // a page shows the whole batch, so it needs them again

  Progress progress(jobs, options);
  rebuild_batch(jobs, options, devices, [&](const Job& job, const Frame& frame) {
    progress.tell(job, frame.result);
    if (page) page->add(job, facts_of(job, frame.result), job.status == Status::failed ? std::nullopt : frame.pictures);
  });
  progress.finish();
  if (page) page->finish(progress.summary());
  return none_failed(jobs);
}

}  // namespace unclip
