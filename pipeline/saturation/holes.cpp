#include "pipeline/saturation/holes.h"

#include <algorithm>
#include <cmath>

#include "pipeline/saturation/black_suns.h"
#include "pipeline/saturation/tuning.h"

namespace unclip::pipeline {
namespace {

constexpr int near_reach = 2, far_reach = 4;  // photosites
constexpr int green = 1;
constexpr float company_of_witness = 0.6F;  // beside a straight rim it is under a half
constexpr int least_witnesses = 32;

class HoleSearch {
 public:
  HoleSearch(const Patches& patches, const Plateaus& plateaus)
      : patches_(patches),
        readings_(patches.readings),
        near_(readings_.kin_offsets(near_reach)),
        far_(readings_.kin_offsets(far_reach)) {
    for (const int colour : {0, 1, 2}) plateaus_[colour] = plateaus[colour].value_or(Plateau{UINT16_MAX + 1});
    const std::array nearly = {at_depth(0, tuning::noise_depth), at_depth(1, tuning::noise_depth),
                               at_depth(2, tuning::noise_depth)};
    for (int row = 0; row < patches.grid.height(); ++row) {
      for (int column = 0; const Patch& patch : patches.grid.row(row)) {
        for (const int colour : {0, 1, 2}) clipped_[colour] += patch[colour].mean >= nearly[colour];
        if (is_partly_saturated(patch) && !is_wholly_saturated(patch)) rims_.push_back({column, row});
        ++column;
      }
    }
  }

  /// On some sensors many photosites fill up a few percent short of a hard clip. The witnesses are green ones where all
  /// three colours are saturated: green saturates first, so its rim lies outside such places.
  void allow_for_pinholes() {
    std::int64_t witnesses = 0;
    const int lowest = at_depth(green, tuning::deepest_pinhole), highest = at_depth(green, tuning::noise_depth);
    for_each_dip(
        [&](const Patch& patch, int channel) { return colour_of_channel(channel) == green && is_nearly_core(patch); },
        [&](int x, int y, int) {
          const int count = readings_.at(x, y);
          witnesses += count >= lowest && count < highest && company(x, y, near_) >= company_of_witness;
        });
    const auto photosites = static_cast<float>(std::ranges::min(clipped_) * patch_side * patch_side) / 4;
    if (static_cast<float>(witnesses) < std::max<float>(least_witnesses, tuning::least_pinholes * photosites)) return;
    has_pinholes_ = true;
    for (const int colour : {0, 1, 2})
      plateaus_[colour].foot = std::min(plateaus_[colour].foot, at_depth(colour, tuning::deepest_pinhole));
  }

  Holes find() const {
    Holes holes;
    std::vector<Hole> dim;  // a few of these are real specks, whereas focus pixels come in numbers
    const auto may_hold_one = [&](const Patch& patch, int channel) {
      const Plateau& plateau = plateaus_[colour_of_channel(channel)];
      return plateau.foot < plateau.clip_level || is_nearly_full(patch, channel);
    };
    for_each_dip(may_hold_one, [&](int x, int y, int colour) {
      const Plateau& plateau = plateaus_[colour];
      const int count = readings_.at(x, y);
      if (count >= plateau.foot) {
        const float depth = has_pinholes_ ? 0
                                          : static_cast<float>(plateau.clip_level - count) /
                                                static_cast<float>(plateau.clip_level - plateau.foot);
        if (company(x, y, near_) >= std::lerp(tuning::company_at_level, tuning::company_at_foot, depth))
          holes.shallow.push_back({x, y, plateau.clip_level});
      } else if ((plateau.foot < plateau.clip_level || count < at_depth(colour, tuning::deep_hole)) &&
                 is_enclosed(x, y) && is_alone(x, y)) {
        const bool may_be_speck = plateau.foot == plateau.clip_level && count > at_depth(colour, tuning::sure_hole);
        if (!may_be_speck) holes.deep.push_back({x, y, plateau.clip_level});
        if (may_be_speck && company(x, y, far_) == 1) dim.push_back({x, y, plateau.clip_level});
      }
    });
    if (std::ssize(dim) >= tuning::least_dim_holes) holes.deep.insert(holes.deep.end(), dim.begin(), dim.end());
    find_dead(holes.deep);
    find_black_suns(patches_, {plateaus_[0].clip_level, plateaus_[1].clip_level, plateaus_[2].clip_level}, holes);
    return holes;
  }

 private:
  int at_depth(int colour, float depth) const {
    return readings_.scaled(colour, plateaus_[colour].clip_level, 1 - depth);
  }

  bool is_nearly_core(const Patch& patch) const {
    return std::ranges::all_of(all_channels, [&](int channel) {
      return patch[channel].least >= at_depth(colour_of_channel(channel), tuning::deepest_pinhole);
    });
  }

  /// As full as it is with two dead photosites among its nine.
  bool is_nearly_full(const Patch& patch, int channel) const {
    return patch[channel].mean >= at_depth(colour_of_channel(channel), 0.26F);
  }

  /// Calls `visit(x, y, colour)` for each photosite of each channel of a rim that passes `suits(patch, channel)`.
  void for_each_photosite(auto suits, auto visit) const {
    for (const PatchPlace place : rims_) {
      for (const int channel : all_channels) {
        if (!suits(patches_.at(place), channel)) continue;
        for (const auto [x, y] : patches_.sites[channel])
          visit(place.column * patch_side + x, place.row * patch_side + y, colour_of_channel(channel));
      }
    }
  }

  /// The same for those under their clip level, where their channel of the patch is partly saturated.
  void for_each_dip(auto suits, auto visit) const {
    for_each_photosite(
        [&](const Patch& patch, int channel) {
          const int level = plateaus_[colour_of_channel(channel)].clip_level;
          return patch[channel].most >= level && patch[channel].least < level && suits(patch, channel);
        },
        [&](int x, int y, int colour) {
          if (readings_.at(x, y) < plateaus_[colour].clip_level) visit(x, y, colour);
        });
  }

  /// The share of the photosites of its colour around it that are saturated. Beyond the frame there are none.
  float company(int x, int y, const Plane<std::vector<int>>& offsets) const {
    if (!readings_.holds(x, y, &offsets == &near_ ? near_reach : far_reach)) return 0;
    const std::uint16_t* photosite = readings_.row(y) + x;
    const int level = plateaus_[readings_.colour_at(x, y)].clip_level;
    const std::vector<int>& kin = offsets.tiled(x, y);
    const auto saturated = std::ranges::count_if(kin, [&](int offset) { return photosite[offset] >= level; });
    return static_cast<float>(saturated) / static_cast<float>(kin.size());
  }

  bool is_enclosed(int x, int y) const {
    constexpr float all_but_one = 0.93F;
    return company(x, y, near_) >= 0.75F && company(x, y, far_) >= all_but_one;
  }

  /// A dead photosite of a colour that has survived, or on a rim, reads next to nothing among its like.
  void find_dead(std::vector<Hole>& holes) const {
    for_each_photosite(
        [&](const Patch& patch, int channel) {
          const int colour = colour_of_channel(channel);
          return patch[channel].least < readings_.scaled(colour, patch[channel].mean, tuning::dead_share);
        },
        [&](int x, int y, int colour) {
          if (!readings_.holds(x, y, far_reach)) return;
          const int dimmest = dimmest_kin(x, y);
          const bool is_dead = readings_.at(x, y) < readings_.scaled(colour, dimmest, tuning::dead_share) &&
                               dimmest > at_share_of_white(colour);
          if (is_dead && !is_enclosed(x, y) && is_alone(x, y)) holes.push_back({x, y, dimmest});
        });
  }

  bool is_partly_saturated(const Patch& patch) const {
    return std::ranges::any_of(all_channels, [&](int channel) {
      return patch[channel].most >= plateaus_[colour_of_channel(channel)].clip_level;
    });
  }

  bool is_wholly_saturated(const Patch& patch) const {
    return std::ranges::all_of(all_channels, [&](int channel) {
      return patch[channel].least == patch[channel].most &&
             patch[channel].least >= plateaus_[colour_of_channel(channel)].clip_level;
    });
  }

  /// Under this, noise alone may take a reading near black.
  int at_share_of_white(int colour) const { return readings_.scaled(colour, readings_.white[colour], 0.03F); }

  int dimmest_kin(int x, int y) const {
    const std::uint16_t* photosite = readings_.row(y) + x;
    return photosite[std::ranges::min(near_.tiled(x, y), {}, [&](int offset) { return photosite[offset]; })];
  }

  int median_kin(int x, int y) const {
    std::vector<int> counts;
    for (const int offset : near_.tiled(x, y)) counts.push_back(readings_.row(y)[x + offset]);
    const auto middle = counts.begin() + std::ssize(counts) / 2;
    std::ranges::nth_element(counts, middle);
    return *middle;
  }

  /// A lens spreads the shadow of a real speck or twig, so that the photosites beside it are dimmed too.
  bool is_alone(int x, int y) const {
    for (int i = 0; i < 9; ++i) {
      const int column = x + i % 3 - 1, row = y + i / 3 - 1, colour = readings_.colour_at(column, row);
      const int count = readings_.at(column, row);
      if (i == 4 || count >= plateaus_[colour].foot) continue;
      // Along a twig, the dimmest of its like is in the shadow too.
      if (count < readings_.scaled(colour, dimmest_kin(column, row), 1 - tuning::same_count) ||
          count < readings_.scaled(colour, median_kin(column, row), tuning::shadow_share))
        return false;
    }
    return true;
  }

  const Patches& patches_;
  const Readings& readings_;
  const Plane<std::vector<int>> near_, far_;
  std::array<Plateau, 3> plateaus_;
  HostVector<PatchPlace> rims_;            // the patches that are saturated in part, where alone a hole can be
  std::array<std::int64_t, 3> clipped_{};  // patches, of each colour
  bool has_pinholes_ = false;              // which lie at any depth with the same company
};

}  // namespace

Holes find_holes(const Patches& patches, const Plateaus& plateaus, Depths depths) {
  const auto is_there = [](const std::optional<Plateau>& plateau) { return plateau.has_value(); };
  if (std::ranges::none_of(plateaus, is_there)) return {};
  const bool has_cores = std::ranges::all_of(plateaus, is_there);
  HoleSearch search(patches, plateaus);
  if (has_cores && depths == Depths::all) search.allow_for_pinholes();
  return search.find();
}

}  // namespace unclip::pipeline
