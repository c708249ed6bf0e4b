#include "files/raw/levels/levels.h"

#include <fmt/core.h>

#include <algorithm>

#include "files/raw/levels/histogram_top.h"
#include "files/raw/mosaic.h"

namespace unclip {
namespace {

constexpr double near_white = 0.995;   // of the declared white
constexpr double sibling_share = 0.9;  // of a smeared plateau's level, from which another colour's pile is one too
constexpr double scene_variation =
    1.25;  // among the other colours under a plateau; under a wall they vary by noise alone
constexpr int variation_outliers = 50;  // one in this many is left out at each end
constexpr int least_variation_samples = 50;
constexpr int most_variation_samples = 20000;

using Histograms = std::array<BrightHistogram, 3>;
using Tops = std::array<HistogramTop, 3>;

/// The counts over which a colour saturates.
struct Plateau {
  int low = 0, high = 0;
};
using Plateaus = std::array<std::optional<Plateau>, 3>;

bool varies(std::vector<int>& values) {
  if (std::ssize(values) < least_variation_samples) return false;
  std::ranges::sort(values);
  const std::size_t outliers = values.size() / variation_outliers;
  return values[values.size() - 1 - outliers] > scene_variation * values[outliers];
}

/// Where one colour is saturated, the others go on following the scene. On a wall all three are flat.
bool scene_goes_on(const Raw& raw, const Histograms& histograms, int colour, const Pile& pile) {
  const Plane<std::vector<int>> kin = kin_offsets(raw);
  const int row_step = static_cast<int>(pile.photosites / most_variation_samples) / 6 * 6 + 1;  // meets every phase
  std::array<std::vector<int>, 3> beside;
  for (int y = kin_reach; y < raw.visible.height - kin_reach; y += row_step) {
    for (int x = kin_reach; x < raw.visible.width - kin_reach; ++x) {
      const std::uint16_t* photosite = &raw.visible_row(y)[x];
      if (*photosite < pile.low || raw.filter.tiled(x, y) != colour) continue;
      if (std::ranges::any_of(kin.tiled(x, y), [&](int offset) { return photosite[offset] < pile.low; })) continue;
      for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {1, 1}}) {
        const int other = raw.filter.tiled(x + dx, y + dy);
        if (other != colour) beside[other].push_back(raw.visible_row(y + dy)[x + dx] - histograms[other].black);
      }
    }
  }
  return std::ranges::any_of(beside, varies);
}

/// A spike that stands alone in any colour shows that this sensor clips at one count. A pile under another colour's
/// spike is then a part of the scene.
bool clips_hard(const Raw& raw, const Histograms& histograms, const Tops& tops) {
  for (int colour = 0; colour < 3; ++colour) {
    const auto& [spike, pile] = tops[colour];
    if (!spike) continue;
    if (!pile || (*spike == raw.white && histograms[colour].photosites[*spike] > pile->photosites)) return true;
  }
  return false;
}

/// The plateaus that each colour shows by itself.
Plateaus own_plateaus(const Raw& raw, const Histograms& histograms, const Tops& tops) {
  const bool is_hard = clips_hard(raw, histograms, tops);
  const bool all_pile_at_white = std::ranges::all_of(
      tops, [&](const HistogramTop& top) { return top.pile && top.pile->high >= near_white * raw.white; });
  Plateaus plateaus;
  for (int colour = 0; colour < 3; ++colour) {
    const auto& [spike, pile] = tops[colour];
    const BrightHistogram& histogram = histograms[colour];
    const bool may_be_smeared = !(spike && is_hard);
    if (pile &&
        (pile->is_quiet || (may_be_smeared && (all_pile_at_white || scene_goes_on(raw, histograms, colour, *pile))))) {
      plateaus[colour] = {pile->low, spike.value_or(pile->high)};
    } else if (spike) {
      plateaus[colour] = {*spike, *spike};
    } else if (histogram.top <= raw.white && histogram.photosites[raw.white] > 0) {  // a glint too small for a spike
      plateaus[colour] = {raw.white, raw.white};
    }
  }
  return plateaus;
}

/// The colours of a sensor saturate in much the same way, so one colour's plateau vouches for weaker signs in another.
/// A smeared sibling also shows that a spike over a pile is only where the converter cuts the smear off.
std::optional<Plateau> plateau_like(const Plateau& sibling, const std::optional<Plateau>& own,
                                    const BrightHistogram& histogram, const HistogramTop& top) {
  if (own && own->low < own->high) return own;
  if (sibling.low < sibling.high && top.pile && top.pile->low >= sibling_share * sibling.low) {
    return Plateau{top.pile->low, top.spike.value_or(top.pile->high)};
  }
  if (!own && sibling.low <= histogram.highest && histogram.highest <= sibling.high) return sibling;
  return own;
}

/// One channel of each pixel, which shows the same plateaus.
Raw through_bayer_filter(const Raw& raw) {
  Raw mosaic;
  mosaic.visible = {0, 0, raw.width(), raw.visible.height};
  mosaic.counts = Plane<std::uint16_t>::uninitialised(raw.width(), raw.visible.height);
  mosaic.filter = Plane<std::uint8_t>(2, 2);
  mosaic.black = Plane<int>(2, 2);
  mosaic.white = raw.white;
  for (int i = 0; i < 4; ++i) mosaic.black.values()[i] = black_level(raw, mosaic.filter.values()[i] = i % 2 + i / 2);
  for (int y = 0; y < mosaic.counts.height(); ++y) {
    for (int x = 0; x < mosaic.counts.width(); ++x) mosaic.counts(x, y) = raw.counts(3 * x + x % 2 + y % 2, y);
  }
  return mosaic;
}

}  // namespace

Level unclipped_level(const Raw& raw, int highest_count) {
  const int unreached = std::max(raw.white, highest_count + 1) - std::ranges::min(raw.black.values());
  return {static_cast<float>(raw.white), false, static_cast<float>(unreached)};
}

Levels find_levels(const Raw& raw) {
  if (raw.channels > 1) return find_levels(through_bayer_filter(raw));
  const Histograms histograms = bright_histograms(raw);
  const Tops tops = {read_top(histograms[0]), read_top(histograms[1]), read_top(histograms[2])};
  const Plateaus own = own_plateaus(raw, histograms, tops);

  Levels levels;
  for (int colour = 0; colour < 3; ++colour) {
    const BrightHistogram& histogram = histograms[colour];
    std::optional<Plateau> plateau = own[colour];
    for (const std::optional<Plateau>& sibling : own) {
      if (sibling) plateau = plateau_like(*sibling, plateau, histogram, tops[colour]);
    }
    if (plateau) {
      levels[colour] = {static_cast<float>(plateau->low), true, static_cast<float>(plateau->low - histogram.black)};
    } else {
      levels[colour] = unclipped_level(raw, histogram.highest);
    }
  }
  return levels;
}

Levels levels_at(const Raw& raw, const Rgb& values) {
  Levels levels;
  for (int colour = 0; colour < 3; ++colour) {
    const float black = black_level(raw, colour), count = values[colour] / raw.count_value;
    if (!(count > black)) {
      throw std::runtime_error(
          fmt::format("the clip level {} is not above the black level, {}", values[colour], black * raw.count_value));
    }
    levels[colour] = {count, true, count - black};
  }
  return levels;
}

}  // namespace unclip
