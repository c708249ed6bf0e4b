#pragma once

#include "batch/jobs.h"

namespace unclip::batch {

/// Sends each job to its subfolder of `folder`, under its input's name with `suffix` in place of its own. Inputs that
/// would share a name keep their own suffix before the new one, and failing that get a code for where they lie.
void assign_folder(std::span<Job> jobs, const std::filesystem::path& folder, const std::string& suffix);

/// Fails each job whose output is one of the inputs, through any link.
void protect_inputs(std::span<Job> jobs);

}  // namespace unclip::batch
