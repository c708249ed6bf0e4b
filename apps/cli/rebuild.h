#pragma once

#include "batch/device_choice.h"
#include "batch/photograph/frame.h"

namespace unclip {

/// Hears of each job, in order, once it has ended; and not on the calling thread.
using Listener = std::function<void(const Job& job, const Frame& frame)>;

/// Reads, reconstructs and writes the jobs, with these overlapped unless memory is limited.
void rebuild_batch(std::span<Job> jobs, const Options& options, DeviceChoice& devices, const Listener& listener);

}  // namespace unclip
