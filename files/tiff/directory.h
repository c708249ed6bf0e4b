#pragma once

#include <filesystem>

#include "files/tiff/tags.h"

namespace unclip::files {

/// The short tags of a TIFF file's first directory, in a few small reads. It is empty for a file that cannot be read or
/// is of another kind.
Tags read_first_directory(const std::filesystem::path& path);

}  // namespace unclip::files
