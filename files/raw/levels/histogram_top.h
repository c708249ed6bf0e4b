#pragma once

#include <optional>

#include "files/raw/levels/bright_histogram.h"

namespace unclip {

/// A heap of photosites over a range of counts: a smeared plateau, or else a flat bright wall.
struct Pile {
  int low = 0, high = 0;
  std::int64_t photosites = 0;
  bool is_quiet = false;  ///< narrower than photon noise allows anything to be that still responds to light
};

/// The shapes that saturation leaves at the top of a histogram. A colour may show either, both or neither.
struct HistogramTop {
  std::optional<int> spike;  ///< one count that towers over those below it: a hard clip
  std::optional<Pile> pile;  ///< the spike apart
};

HistogramTop read_top(const BrightHistogram& histogram);

}  // namespace unclip
