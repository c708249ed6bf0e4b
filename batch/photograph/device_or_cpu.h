#pragma once

#include "batch/photograph/run_job.h"

namespace unclip::batch {

/// Does `work` on the device that is lent, and says whether that went through. A failure of the device goes into
/// `warnings`, and the caller is then to redo the work on the CPU.
bool try_on_device(const Options& options, const Means& means, std::vector<std::string>& warnings,
                   const std::function<void(const library::Device&)>& work);

}  // namespace unclip::batch
