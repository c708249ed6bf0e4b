#pragma once

#include <array>

#include "files/raw/raw.h"

namespace unclip {

/// Where one colour saturates.
struct Level {
  float count = 0;  ///< the lower edge of its plateau, black included; the declared white when it has none
  bool has_plateau = false;
  float clip = 0;  ///< the same in a mosaic's units; without a plateau, a value that no photosite reaches
};

/// Red, green, blue.
using Levels = std::array<Level, 3>;

/// Finds the levels from the data. docs/input.md gives the rules.
Levels find_levels(const Raw& raw);

/// Levels given by hand, in the file's own numbers with black included. Throws std::runtime_error for one that is not
/// above black.
Levels levels_at(const Raw& raw, const Rgb& values);

/// The level of a colour that never clips.
Level unclipped_level(const Raw& raw, int highest_count);

}  // namespace unclip
