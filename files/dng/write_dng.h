#pragma once

#include <filesystem>

#include "files/dng/scale.h"
#include "files/pending_file.h"
#include "files/raw/mosaic.h"

namespace unclip::files {

/// Writes `raw`'s whole sensor frame, its metadata and a preview as a DNG, with `mosaic` in place of its visible area.
/// The file appears whole or not at all. Throws std::runtime_error with the path and the cause.
void write_dng(const Destination& destination, const Raw& raw, const Mosaic& mosaic, const Scale& scale,
               int threads = 1);

/// Writes `raw` as it is, in 16 bits.
void write_dng(const std::filesystem::path& path, const Raw& raw);

}  // namespace unclip::files
