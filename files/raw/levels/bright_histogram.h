#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "files/raw/raw.h"

namespace unclip {

/// The top of one colour's histogram, without hot pixels: a photosite counts only when several of its colour beside it
/// are about as bright.
struct BrightHistogram {
  /// Fewer photosites than this make no plateau, and so cannot hide one.
  static constexpr int least_plateau = 8;
  /// The histogram is complete from this share of `top` up, measured from black.
  static constexpr double complete_from = 0.88;

  std::vector<std::int64_t> photosites = std::vector<std::int64_t>(UINT16_MAX + 1);  ///< for each count
  int black = 0;
  int top = 0;      ///< the highest count that `least_plateau` photosites reach
  int highest = 0;  ///< the highest count of all, hot pixels included

  /// The photosites from `low` to `high`, both included.
  std::int64_t between(int low, int high) const;
};

/// For red, green and blue, in one pass over the visible area.
std::array<BrightHistogram, 3> bright_histograms(const Raw& raw);

/// For each position in the filter array, the distances in `raw.counts.values()` to the photosites of the same colour
/// that lie within `kin_reach` in x and y.
Plane<std::vector<int>> kin_offsets(const Raw& raw);
inline constexpr int kin_reach = 2;

}  // namespace unclip
