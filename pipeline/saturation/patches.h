#pragma once

#include <functional>

#include "pipeline/saturation/readings.h"

namespace unclip::pipeline {

inline constexpr int patch_side = 6;

/// The counts of one channel within a patch.
struct PatchCounts {
  std::uint16_t least, mean, most;
};
using Patch = std::array<PatchCounts, 4>;

struct PatchPlace {
  int column, row;
};

/// A frame at a sixth of its size, made in the one pass that reads all of it. The later steps go back to the counts
/// only where this shows something of interest.
struct Patches {
  /// `counts` must outlive it.
  Patches(const Readings& counts, int threads);

  const Patch& at(PatchPlace place) const { return grid(place.column, place.row); }

  /// The sets of patches that pass `belongs` and adjoin one another along a side.
  std::vector<std::vector<PatchPlace>> regions(const std::function<bool(const Patch&)>& belongs) const;

  const Readings& readings;
  Plane<Patch> grid;
  std::array<int, 3> highest{};  ///< of each colour, also beyond the last whole patch
};

}  // namespace unclip::pipeline
