#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "pipeline/plane.h"

namespace unclip::pipeline {

/// Red, the green of even rows, blue, and the green of odd rows.
inline constexpr std::array all_channels = {0, 1, 2, 3};
constexpr int colour_of_channel(int channel) { return channel == 3 ? 1 : channel; }

/// A view of a mosaic's counts, with what its file says of them. Arrays of three are for red, green and blue.
struct Readings {
  const std::uint16_t* first;
  int width, height;
  std::ptrdiff_t stride;       ///< counts from one row to the next
  Plane<std::uint8_t> filter;  ///< one period, of 2 × 2 or 6 × 6
  std::array<int, 3> black, white;
  std::array<float, 3> neutral;  ///< the proportions in which grey reads

  const std::uint16_t* row(int y) const { return first + y * stride; }
  int at(int x, int y) const { return row(y)[x]; }
  bool holds(int x, int y, int margin) const {
    return x >= margin && y >= margin && x < width - margin && y < height - margin;
  }

  int colour_at(int x, int y) const { return filter(x % filter.width(), y % filter.height()); }
  int channel_at(int x, int y) const { return colour_at(x, y) == 1 && y % 2 == 1 ? 3 : colour_at(x, y); }

  /// The count that lies `share` of the way from a colour's black to `count`.
  int scaled(int colour, int count, float share) const {
    return black[colour] + static_cast<int>(static_cast<float>(count - black[colour]) * share);
  }

  /// For each place in the filter array, the distances in memory to the photosites of the same colour within `reach`.
  Plane<std::vector<int>> kin_offsets(int reach) const {
    const int period = filter.width(), side = 2 * reach + 1;
    Plane<std::vector<int>> offsets(period, period);
    for (int place = 0; place < period * period; ++place) {
      const int x = place % period, y = place / period;
      for (int i = 0; i < side * side; ++i) {
        const int dx = i % side - reach, dy = i / side - reach;
        if ((dx != 0 || dy != 0) && filter.tiled(x + dx, y + dy) == filter(x, y))
          offsets(x, y).push_back(static_cast<int>(dy * stride + dx));
      }
    }
    return offsets;
  }
};

}  // namespace unclip::pipeline
