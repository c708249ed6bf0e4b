#pragma once

#include <filesystem>

#include "files/raw/limits.h"
#include "files/raw/raw.h"

namespace unclip::files {

/// Decodes a Bayer or X-Trans file, a linear DNG or an sRAW, in a process of its own with up to `threads` threads.
/// `admit` sees the size before any pixel is decoded. Throws std::runtime_error, with the cause but not the name, when
/// the file is missing, damaged or of another kind. It is safe to call from several threads.
Raw read_raw(const std::filesystem::path& path, const Admission& admit = {}, int threads = 1);

}  // namespace unclip::files
