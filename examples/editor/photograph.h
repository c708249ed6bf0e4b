#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "examples/host/module.h"

namespace editor {

using Rgb = std::array<float, 3>;

/// The visible part of a camera's mosaic. The tables hold the first 6 × 6 photosites, and then repeat.
struct Photograph {
  highlights_input input;  ///< all but the levels and the white balance that is in force
  std::vector<std::uint16_t> counts;
  unclip_counts declared;
  std::array<int, 36> colours;
  std::array<float, 36> blacks;
  std::array<Rgb, 3> to_screen;  ///< from the camera's balanced colours to sRGB's primaries, by rows
};

/// Throws std::runtime_error, which names the file and the cause.
Photograph open_photograph(const std::string& path);

}  // namespace editor
