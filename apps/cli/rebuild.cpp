#include <unistd.h>

#include <algorithm>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "apps/cli/commands.h"
#include "apps/cli/progress.h"
#include "batch/batch.h"
#include "batch/plan.h"
#include "files/names.h"

namespace unclip::cli {
namespace {

std::size_t resident_bytes() {
  std::size_t all = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> all >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

/// The budget is for the whole process, so the program and its libraries count.
void start_budget(batch::Options& options) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 128 << 10);  // or the allocator would keep the large blocks of one stage during the next
#endif
  if (!options.format.is_dng() || options.format.mask || std::ranges::any_of(options.inputs, files::has_linear_name))
    files::load_picture_formats();
  options.memory_in_use = resident_bytes();
}

}  // namespace

bool rebuild(CommandLine line) {
  batch::Options& options = line.options;
  if (options.memory > 0) start_budget(options);
  std::vector<batch::Job> jobs = batch::plan_jobs(options);
  std::optional<batch::Page> page;
  if (!options.report.empty() && !options.is_dry_run)
    page.emplace(options.report,
                 batch::Page::Captions{"Before", "After", "Clipped: one channel yellow, two orange, three red"});

  Progress progress(jobs, line);
  run_batch(jobs, options, [&](const batch::Job& job, const batch::Result& result) {
    progress.tell(job, result);
    if (page) page->add(job, batch::card_of(job, result));
  });
  progress.finish();
  if (page) page->finish(progress.summary());
  return none_failed(jobs);
}

}  // namespace unclip::cli
