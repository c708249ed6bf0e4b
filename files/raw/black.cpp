#include "files/raw/black.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace unclip::files {
namespace {

float highest_offset(const std::vector<float>& offsets) { return offsets.empty() ? 0 : std::ranges::max(offsets); }

}  // namespace

void Black::fill_row(int x, int y, std::span<float> levels) const {
  const int count = static_cast<int>(levels.size()), period = std::min(pattern.width(), count);
  const float row = y >= 0 && y < std::ssize(rows) ? rows[y] : 0;
  for (int i = 0; i < period; ++i) levels[i] = pattern.tiled(x + i, y) + row;
  for (int done = period; done < count; done *= 2)
    std::copy_n(levels.begin(), std::min(done, count - done), levels.begin() + done);
  for (int i = std::max(-x, 0); i < std::min(count, static_cast<int>(columns.size()) - x); ++i)
    levels[i] += columns[x + i];
}

float Black::lowest() const {
  const auto lowest_offset = [](const std::vector<float>& offsets) {
    return offsets.empty() ? 0 : std::ranges::min(offsets);
  };
  return std::ranges::min(pattern.values()) + lowest_offset(rows) + lowest_offset(columns);
}

float Black::highest() const { return highest(Plane<std::uint8_t>(1, 1), 0); }

float Black::highest(const Plane<std::uint8_t>& filter, int colour) const {
  float level = std::numeric_limits<float>::lowest();
  for (int y = 0; y < std::lcm(pattern.height(), filter.height()); ++y) {
    for (int x = 0; x < std::lcm(pattern.width(), filter.width()); ++x) {
      if (filter.tiled(x, y) == colour) level = std::max(level, pattern.tiled(x, y));
    }
  }
  return level + highest_offset(rows) + highest_offset(columns);
}

}  // namespace unclip::files
