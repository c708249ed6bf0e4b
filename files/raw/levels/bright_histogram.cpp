#include "files/raw/levels/bright_histogram.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>

#include "files/raw/mosaic.h"

namespace unclip {
namespace {

constexpr int least_company = 3;        // photosites; a hot column of a Bayer sensor has two
constexpr double company_share = 0.96;  // of a photosite's value, which its company must reach

/// Builds one colour's histogram. Its floor rises with the top, so most photosites cost one comparison.
class Tally {
 public:
  explicit Tally(int black) : floor_(black + 1) { histogram_.black = histogram_.top = black; }

  int floor() const { return floor_; }

  void add(const std::uint16_t* photosite, const std::vector<int>& kin) {
    const int count = *photosite;
    histogram_.highest = std::max(histogram_.highest, count);
    if (!has_company(photosite, kin)) return;
    ++histogram_.photosites[count];
    if (count <= histogram_.top) return;
    brightest_.push(count);
    if (std::ssize(brightest_) < BrightHistogram::least_plateau) return;
    histogram_.top = brightest_.top();
    brightest_.pop();
    floor_ = share_of(histogram_.top, BrightHistogram::complete_from);
  }

  BrightHistogram finish() { return std::move(histogram_); }

 private:
  int share_of(int count, double share) const {
    return histogram_.black + static_cast<int>((count - histogram_.black) * share);
  }

  bool has_company(const std::uint16_t* photosite, const std::vector<int>& kin) const {
    const int least = share_of(*photosite, company_share);
    int company = 0;
    return std::ranges::any_of(kin,
                               [&](int offset) { return (company += photosite[offset] >= least) == least_company; });
  }

  BrightHistogram histogram_;
  std::priority_queue<int, std::vector<int>, std::greater<>> brightest_;  // those above the top
  int floor_;
};

}  // namespace

std::int64_t BrightHistogram::between(int low, int high) const {
  return std::reduce(photosites.begin() + low, photosites.begin() + high + 1);
}

Plane<std::vector<int>> kin_offsets(const Raw& raw) {
  const int period = raw.filter.width(), side = 2 * kin_reach + 1;
  Plane<std::vector<int>> offsets(period, period);
  for (int y = 0; y < period; ++y) {
    for (int x = 0; x < period; ++x) {
      for (int i = 0; i < side * side; ++i) {
        const int dx = i % side - kin_reach, dy = i / side - kin_reach;
        const bool is_kin = (dx != 0 || dy != 0) && raw.filter.tiled(x + dx, y + dy) == raw.filter(x, y);
        if (is_kin) offsets(x, y).push_back(dy * raw.counts.width() + dx);
      }
    }
  }
  return offsets;
}

std::array<BrightHistogram, 3> bright_histograms(const Raw& raw) {
  std::array tallies = {Tally(black_level(raw, 0)), Tally(black_level(raw, 1)), Tally(black_level(raw, 2))};
  const Plane<std::vector<int>> kin = kin_offsets(raw);
  const int period = raw.filter.width();
  const int width = raw.visible.width, height = raw.visible.height;
  const std::vector<int> no_kin;
  for (int y = 0; y < height; ++y) {
    const std::uint16_t* row = raw.visible_row(y).data();
    for (int start = 0; start < period; ++start) {
      Tally& tally = tallies[raw.filter.tiled(start, y)];
      const std::vector<int>& offsets = kin.tiled(start, y);
      for (int x = start; x < width; x += period) {
        if (row[x] < tally.floor()) continue;
        const bool is_on_border = std::min({x, y, width - 1 - x, height - 1 - y}) < kin_reach;
        tally.add(row + x, is_on_border ? no_kin : offsets);
      }
    }
  }
  return {tallies[0].finish(), tallies[1].finish(), tallies[2].finish()};
}

}  // namespace unclip
