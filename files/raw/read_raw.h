#pragma once

#include <filesystem>

#include "files/raw/limits.h"
#include "files/raw/raw.h"

namespace unclip {

/// Decodes a Bayer or X-Trans file, a linear DNG or an sRAW. Throws std::runtime_error, with the cause but not the
/// name, when the file is missing, damaged or of another kind. Safe to call from several threads.
Raw read_raw(const std::filesystem::path& path, const Admission& admit = {});

/// The program that wrote a raw file; empty when it does not say, or cannot be read.
std::string software_of(const std::filesystem::path& path);

}  // namespace unclip
