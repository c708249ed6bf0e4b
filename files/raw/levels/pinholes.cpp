#include "files/raw/levels/pinholes.h"

#include <algorithm>

#include "files/raw/levels/bright_histogram.h"

namespace unclip {
namespace {

// Depths are shares of the range from black to the level.
constexpr float deepest_pinhole = 0.08F;
constexpr float noise_depth = 0.02F;          // photon noise makes shallower ones on the rim of any highlight
constexpr double kin_around_pinhole = 0.25;   // the share that is clipped
constexpr double kin_around_witness = 0.6;    // beside a straight rim it is under a half
constexpr double least_witness_share = 0.05;  // of the clipped photosites of the colour that has fewest
constexpr int least_witnesses = 32;
constexpr int green = 1;

/// Lists what may be pinholes, and counts the witnesses that they are: deep green ones in a core, where all three
/// colours are saturated. Green saturates first, so its rim lies outside the cores and cannot pass for pinholes there.
class Survey {
 public:
  struct Pinhole {
    int x, y;
  };

  Survey(const Raw& raw, const Levels& levels) : raw_(raw), levels_(levels), kin_(kin_offsets(raw)) {
    const int period = raw.filter.width();
    for (int y = kin_reach; y < raw.visible.height - kin_reach; ++y) {
      for (int start = kin_reach; start < kin_reach + period; ++start) scan(start, y, period);
    }
  }

  bool is_convincing() const {
    return witnesses_ >= std::max<double>(least_witnesses, least_witness_share * std::ranges::min(clipped_));
  }

  const std::vector<Pinhole>& pinholes() const { return pinholes_; }

 private:
  int count_at_depth(int colour, float depth) const {
    return static_cast<int>(levels_[colour].count) - static_cast<int>(depth * levels_[colour].clip);
  }

  bool is_in_core(int x, int y) const {
    for (int i = 0; i < 9; ++i) {
      const int column = x + i % 3 - 1, row = y + i / 3 - 1;
      if (raw_.visible_row(row)[column] < count_at_depth(raw_.filter.tiled(column, row), deepest_pinhole)) return false;
    }
    return true;
  }

  /// The photosites of one row that have one position in the filter array.
  void scan(int start, int y, int period) {
    const int colour = raw_.filter.tiled(start, y);
    const int level = count_at_depth(colour, 0), lowest = count_at_depth(colour, deepest_pinhole);
    const std::vector<int>& kin = kin_.tiled(start, y);
    const std::uint16_t* row = raw_.visible_row(y).data();
    for (int x = start, end = raw_.visible.width - kin_reach; x < end; x += period) {
      if (row[x] < lowest) continue;
      if (row[x] >= level) {
        ++clipped_[colour];
        continue;
      }
      const double share = std::ranges::count_if(kin, [&](int offset) { return row[x + offset] >= level; }) /
                           static_cast<double>(kin.size());
      if (share >= kin_around_pinhole) pinholes_.push_back({x, y});
      witnesses_ += colour == green && share >= kin_around_witness && row[x] < count_at_depth(green, noise_depth) &&
                    is_in_core(x, y);
    }
  }

  const Raw& raw_;
  const Levels& levels_;
  const Plane<std::vector<int>> kin_;
  std::array<std::int64_t, 3> clipped_{};
  std::int64_t witnesses_ = 0;
  std::vector<Pinhole> pinholes_;
};

}  // namespace

std::int64_t fill_pinholes(Raw& raw, const Levels& levels) {
  if (raw.channels > 1 || raw.has_floats() || !std::ranges::all_of(levels, &Level::has_plateau)) return 0;
  const Survey survey(raw, levels);
  if (!survey.is_convincing()) return 0;
  for (const auto [x, y] : survey.pinholes()) {
    raw.counts(raw.visible.x + x, raw.visible.y + y) = levels[raw.filter.tiled(x, y)].count;
  }
  return std::ssize(survey.pinholes());
}

}  // namespace unclip
