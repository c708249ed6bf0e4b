#pragma once

#include <filesystem>

#include "files/tiff/tags.h"

namespace unclip::files {

/// The short tags of a TIFF file's first directory, in a few small reads. It is empty for a file that cannot be read or
/// is of another kind.
Tags read_first_directory(const std::filesystem::path& path);

/// Gives the first directory of a little-endian TIFF file this XMP packet in place of any other. A file of another
/// kind, such as BigTIFF, stays as it is. Throws std::runtime_error.
void add_xmp(const std::filesystem::path& path, const std::string& packet);

}  // namespace unclip::files
