#pragma once

#include "files/dng/scale.h"
#include "files/raw/mosaic.h"
#include "files/tiff/stream.h"

namespace unclip::files {

/// How a mosaic's value becomes a stored number: black + gain × share × value.
struct StoredLevels {
  Black black;
  Rgb shares;  ///< of each channel, in full colour
};

StoredLevels stored_levels(const Raw& raw, const Scale& scale);

/// Appends `raw`'s whole sensor frame, with `mosaic` in place of its visible area, and gives the tags that say how it
/// is stored: integers as lossless JPEG, since readers refuse them deflated, and floats deflated.
Tags append_tiles(TiffStream& tiff, const Raw& raw, const Mosaic& mosaic, const Scale& scale, int threads);

}  // namespace unclip::files
