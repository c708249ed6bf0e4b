#pragma once

#include <filesystem>

#include "pipeline/plane.h"

namespace unclip {

/// A TIFF, or a DNG of a mosaic, as libtiff reads it. Lossless JPEG is left to LibRaw.
struct StoredImage {
  Plane<float> values;
  float black = 0, white = 0, baseline_exposure = 0;

  /// The value at (x, y) as a share of the input's white, once BaselineExposure is applied.
  float exposed(int x, int y) const;
};

StoredImage read_stored(const std::filesystem::path& path);

}  // namespace unclip
