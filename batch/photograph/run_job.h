#pragma once

#include "batch/gpu.h"
#include "batch/outputs/placement.h"
#include "batch/report/result.h"
#include "batch/workers.h"

namespace unclip::batch {

/// What a job is lent by whoever runs it.
struct Means {
  const Turn& turn;
  std::function<DeviceLoan()> borrow_device;
  std::optional<PictureSizes> picture_sizes{};  ///< for the page, if there is one
};

/// Takes one photograph all the way: reads it, finds its clip levels, rebuilds it, and writes it where `placement`
/// says. It may skip the job, and throws what goes wrong. After a failure of another device, it rebuilds on the CPU.
Result run_job(Job& job, const Placement& placement, const Options& options, const Means& means);

}  // namespace unclip::batch
