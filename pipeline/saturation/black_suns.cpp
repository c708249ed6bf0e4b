#include "pipeline/saturation/black_suns.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "pipeline/saturation/noise.h"
#include "pipeline/saturation/tuning.h"

namespace unclip::pipeline {
namespace {

constexpr std::size_t least_photosites = 9;
constexpr float dimmed_share = 0.75F, dark_share = 0.35F;  // of the surround
constexpr float most_between =
    0.1F;  // photosites that are dimmed but not dark, for each along the edge of a sharp spot

using Counts = std::array<int, 3>;

/// What each colour reads in the patches beside a region, but no more than its clip level.
Counts surround_of(const Patches& patches, const std::vector<PatchPlace>& region, const Counts& clip_levels) {
  Counts surround{};
  for (const int colour : {0, 1, 2}) {
    std::vector<float> means;
    for (const auto [column, row] : region) {
      for (const PatchPlace beside :
           {PatchPlace{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}}) {
        if (patches.at(beside)[1].least >= clip_levels[1]) means.push_back(patches.at(beside)[colour].mean);
      }
    }
    surround[colour] = means.empty() ? 0 : std::min(static_cast<int>(quantile_of(means, 0.5F)), clip_levels[colour]);
  }
  return surround;
}

/// The dimmed photosites of a region.
struct Spot {
  Spot(const Readings& readings, const std::vector<PatchPlace>& region, const Counts& surround) {
    for (const auto [column, row] : region) {
      for (int i = 0; i < patch_side * patch_side; ++i) {
        const int x = column * patch_side + i % patch_side, y = row * patch_side + i / patch_side;
        const int colour = readings.colour_at(x, y);
        if (readings.at(x, y) >= readings.scaled(colour, surround[colour], dimmed_share)) continue;
        photosites.push_back({x, y, surround[colour]});
        dark += readings.at(x, y) < readings.scaled(colour, surround[colour], dark_share);
      }
    }
  }

  /// Of the circle around it, from its centre of gravity.
  float radius() const {
    double x = 0, y = 0, farthest = 0;
    for (const Hole& hole : photosites) {
      x += hole.x / static_cast<double>(photosites.size());
      y += hole.y / static_cast<double>(photosites.size());
    }
    for (const Hole& hole : photosites) farthest = std::max(farthest, std::hypot(hole.x - x, hole.y - y));
    return static_cast<float>(farthest);
  }

  std::vector<Hole> photosites;
  std::size_t dark = 0;
};

bool is_small_dark_and_enclosed(const Patches& patches, const std::vector<PatchPlace>& region, int green_level) {
  constexpr std::size_t widest = tuning::widest_black_sun / patch_side;
  const int dark = patches.readings.scaled(1, green_level, dark_share);
  const auto is_on_border = [&](PatchPlace place) {
    return place.column == 0 || place.row == 0 || place.column == patches.grid.width() - 1 ||
           place.row == patches.grid.height() - 1;
  };
  return region.size() <= widest * widest && std::ranges::none_of(region, is_on_border) &&
         std::ranges::any_of(region, [&](PatchPlace place) { return patches.at(place)[1].least < dark; });
}

}  // namespace

void find_black_suns(const Patches& patches, const std::array<int, 3>& clip_levels, Holes& holes) {
  const auto is_unsaturated = [&](const Patch& patch) {
    return std::min(patch[1].least, patch[3].least) < clip_levels[1];
  };
  for (const std::vector<PatchPlace>& region : patches.regions(is_unsaturated)) {
    if (!is_small_dark_and_enclosed(patches, region, clip_levels[1])) continue;
    const Counts surround = surround_of(patches, region, clip_levels);
    const Spot spot(patches.readings, region, surround);
    if (spot.dark < least_photosites) continue;
    const float radius = spot.radius(), edge = 2 * std::numbers::pi_v<float> * radius;
    if (static_cast<float>(spot.photosites.size()) < tuning::roundness * edge * radius / 2) continue;
    if (static_cast<float>(spot.photosites.size() - spot.dark) <= most_between * edge) {
      holes.deep.insert(holes.deep.end(), spot.photosites.begin(), spot.photosites.end());
    } else if (surround == clip_levels) {
      ++holes.doubtful_spots;
    }
  }
}

}  // namespace unclip::pipeline
