#pragma once

#include <algorithm>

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

/// A photosite within a patch.
struct PatchSite {
  int x, y;
};

/// The sets of places that are not zero and adjoin one another along a side.
std::vector<std::vector<PatchPlace>> regions_of(Plane<std::uint8_t> is_waiting);

/// A frame at a sixth of its size, made in the one pass that reads all of it. The later steps go back to the counts
/// only where this shows something of interest.
struct Patches {
  /// `counts` must outlive it.
  Patches(const Readings& counts, int threads);

  const Patch& at(PatchPlace place) const { return grid(place.column, place.row); }

  /// The sets of patches that pass `belongs` and adjoin one another along a side.
  std::vector<std::vector<PatchPlace>> regions(const auto& belongs) const {
    auto is_member = Plane<std::uint8_t>::uninitialised(grid.width(), grid.height());
    std::ranges::transform(grid.values(), is_member.values().begin(), belongs);
    return regions_of(std::move(is_member));
  }

  const Readings& readings;
  std::array<std::vector<PatchSite>, 4> sites;  ///< of each channel, by rows
  Plane<Patch> grid;
  std::array<int, 3> highest{};    ///< of each colour, also beyond the last whole patch
  std::array<int, 4> brightest{};  ///< that a whole patch reaches in each channel, and so no hot pixel
};

}  // namespace unclip::pipeline
