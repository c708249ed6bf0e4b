// A batch is parallel over files: one thread takes each, since decoding and encoding are serial. As many files are in
// hand as there are threads, or fewer when memory is short, and the last files take the threads that are idle.
#pragma once

#include <functional>
#include <span>

#include "batch/jobs.h"
#include "batch/options/options.h"

namespace unclip::batch {

/// What a job may use while it is in hand.
struct Turn {
  std::function<int()> threads;  ///< for the step that it starts now
  bool is_alone = true;          ///< otherwise it should rather run out of memory than take a slow route
};

using Work = std::function<void(Job& job, const Turn& turn)>;

/// Does `work` on each job that is still `ok`, within `options.threads` and `options.memory`. What it throws fails that
/// job, except that one which runs out of memory beside others is begun again with fewer of them. `finish` hears of
/// every job, one at a time and in order.
void work_side_by_side(std::span<Job> jobs, const Options& options, const Work& work,
                       const std::function<void(Job&)>& finish = {});

}  // namespace unclip::batch
