// Shares out `--memory` on the host. Under it, a batch holds one frame at a time.
#pragma once

#include "apps/cli/options.h"
#include "files/raw/raw.h"

namespace unclip {

/// `read_input`, which fails before it decodes a frame that the budget cannot hold.
Raw read_within_budget(const std::filesystem::path& input, const Options& options);

/// What the frame leaves for its analysis; 0 when there is no budget.
std::size_t analysis_budget(const Raw& raw, const Options& options);

/// Has the allocator return large blocks at once. It would otherwise keep those of one stage during the next.
void return_memory_promptly();

}  // namespace unclip
