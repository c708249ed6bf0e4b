#pragma once

#include <filesystem>

#include "batch/options/options.h"

namespace unclip::batch {

/// Whether `output`, which version 0.1.0 wrote and so has no digest, was made from `input`, whose digest is `source`.
/// A DNG is known by the measured counts that it holds, and a picture by its camera and the time at which it was taken.
/// In doubt the answer is no. Throws what reading `input` throws.
bool was_made_from(const std::filesystem::path& output, const std::filesystem::path& input, const std::string& source,
                   const Options& options);

}  // namespace unclip::batch
