#pragma once

#include <vector>

#include "batch/jobs.h"

namespace unclip::batch {

/// One job for each file that is named, and for each raw file under a folder that is, in order of name. What this
/// program wrote under `output` is passed over. A file that comes again is skipped, and a folder without raw files
/// fails.
std::vector<Job> find_inputs(std::span<const std::filesystem::path> arguments,
                             const std::filesystem::path& output = {});

/// The names in a list, one to a line. "-" is standard input. Throws UsageError.
std::vector<std::filesystem::path> read_file_list(const std::string& list);

}  // namespace unclip::batch
