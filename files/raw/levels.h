#pragma once

#include <array>
#include <optional>

#include "files/raw/raw.h"
#include "pipeline/saturation/saturation.h"

namespace unclip::files {

/// Where one colour saturates.
struct ClipLevel {
  float count = 0;  ///< the lower edge of its plateau, black included; the declared white when it has none
  bool has_plateau = false;
  float value = 0;  ///< the same in a mosaic's units; without a plateau, a value that no photosite reaches
  float foot = 0;   ///< the count from which a photosite among saturated ones is saturated too
  float top = 0;    ///< the highest count that is no hot pixel
};

struct ClipLevels {
  std::array<ClipLevel, 3> colours;  ///< red, green, blue
  pipeline::Shading shading;         ///< by which they rise towards the corners; empty when they do not

  /// The highest plateau in a mosaic's units, or 0 when there is none.
  float highest() const;
  float highest_gain() const;
};

/// Finds the clip levels from the counts, unless `given` has them in the file's own numbers with black included. Then
/// raises the photosites that are saturated though they read less to their level, and says so in `raw.warnings`.
/// Throws std::runtime_error for a given level that is not above black.
ClipLevels settle_clip_levels(Raw& raw, const std::optional<Rgb>& given = {}, int threads = 1);

}  // namespace unclip::files
