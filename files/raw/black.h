#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pipeline/plane.h"

namespace unclip::files {

/// What each value of a frame reads in the dark, in counts. As in DNG, it is the sum of a repeating pattern and of an
/// offset for each row and each column. All three start at the corner of the visible area.
struct Black {
  Black() : Black(0) {}
  explicit Black(float level) : pattern(1, 1, level) {}

  /// Fills in the black of the values from (x, y) of the visible area to the right. The margins have no offsets.
  void fill_row(int x, int y, std::span<float> levels) const;

  float lowest() const;
  /// The highest level of all, from which DNG measures the way to white.
  float highest() const;
  /// The same among the values that have this colour behind `filter`.
  float highest(const Plane<std::uint8_t>& filter, int colour) const;

  bool operator==(const Black&) const = default;

  Plane<float> pattern;
  std::vector<float> rows, columns;  ///< empty for none; in full colour, each column of pixels has three
};

}  // namespace unclip::files
