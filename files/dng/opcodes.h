#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/plane.h"

namespace unclip {

/// DNG's GainMap opcode, with which phones undo the shading of their lenses.
struct GainMap {
  Rectangle area;                      ///< in pixels of the visible area
  int first_channel, channels;         ///< that it applies to
  int row_step, column_step;           ///< from one pixel that it applies to, to the next
  double top, left;                    ///< where its first point lies, as shares of the visible area
  double row_spacing, column_spacing;  ///< of its points, likewise
  std::vector<Plane<float>> gains;     ///< for each channel; the last serves those that remain
};

struct Opcodes {
  std::vector<GainMap> gain_maps;
  std::vector<std::string> others;  ///< by name
  bool maps_values = false;         ///< whether one of those depends on the scale of the values
};

/// Throws std::runtime_error when the list is damaged.
Opcodes parse_opcodes(std::string_view list);

/// `values` is the visible area, with `channels` values for each pixel. Nothing is cut off at white.
void apply(const GainMap& map, Plane<float>& values, int channels);

}  // namespace unclip
