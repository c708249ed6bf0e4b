// Finds where a sensor saturates, from its counts alone. The white level that a file declares is often wrong.
//
//   plateau     the counts that one colour reads where it is saturated. It has a width, and may bend over the frame.
//   clip level  the lower edge of a plateau: a reading from there up is a lower bound, not a measurement.
//   hole        a saturated photosite that reads less than the clip level.
//   channel     red, blue, or one of the two greens, which often saturate apart.
//   patch       6 × 6 photosites, which hold whole periods of any filter array.
//   probe       2 × 2 patches, which are enough to measure noise.
//
// The top of each histogram proposes a plateau (histogram.h), and the picture must bear it out (witnesses.h), since a
// flat wall makes a heap there too. A plateau that bends is flattened first (shading.h). Holes come last (holes.h).
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "pipeline/saturation/readings.h"

namespace unclip::pipeline {

/// In counts, with black included. Under shading, these hold where the gain is 1.
struct Plateau {
  int clip_level = 0;
  int foot = clip_level;  ///< from here up to the clip level, a photosite is saturated when those around it are
  int top = clip_level;   ///< above the clip level when the plateau is smeared
};
using Plateaus = std::array<std::optional<Plateau>, 3>;

/// The gains, at least 1, by which a camera has multiplied each colour after it saturated. The grid is stretched
/// bilinearly from the frame's first photosite to its last, and is empty when the plateaus are flat.
using Shading = Plane<std::array<float, 3>>;
inline constexpr int shading_side = 65;

struct Hole {
  int x, y;
  int count;  ///< that it should read: its clip level, or in a black sun what its colour reads around it
};

struct Holes {
  std::vector<Hole> shallow;  ///< in the tail of a plateau
  std::vector<Hole> deep;     ///< dead photosites, focus pixels and black suns
  int doubtful_spots = 0;     ///< round and dark within a light: black suns, or else things in front of it
};

struct Saturation {
  Plateaus plateaus;           ///< for red, green and blue; nothing for a colour that never clips
  std::array<int, 3> highest;  ///< the highest count of each colour, hot pixels included
  std::array<int, 3> tops;     ///< the same without them
  Shading shading;
  Holes holes;
};

Saturation find_saturation(const Readings& readings, int threads);

/// The deep holes alone, for clip levels that are known.
Saturation saturation_at(const Readings& readings, const std::array<int, 3>& clip_levels, int threads);

}  // namespace unclip::pipeline
