#include "files/raw/mosaic.h"

#include <algorithm>
#include <numeric>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip {
namespace {

void convert(const Raw& raw, const Rectangle& area, Plane<float>& values, int threads) {
  const Plane<int> black_rows = repeat(raw.black, {area.x - raw.visible.x, area.y - raw.visible.y, area.width,
                                                   std::min(raw.black.height(), area.height)});
  parallel_for(threads, area.height, 128, [&](int first, int last, int) {
    for (int y = first; y < last; ++y) {
      const auto subtract = [&](const auto& plane) {
        std::ranges::transform(plane.row(area.y + y).subspan(area.x, area.width),
                               black_rows.row(y % black_rows.height()), values.row(y).begin(),
                               [](auto count, int black) { return static_cast<float>(count - black); });
      };
      raw.has_floats() ? subtract(raw.exact) : subtract(raw.counts);
    }
  });
}

}  // namespace

Mosaic subtract_black(const Raw& raw, int threads) {
  auto mosaic = Mosaic::uninitialised(raw.visible.width, raw.visible.height);
  subtract_black(raw, mosaic, threads);
  return mosaic;
}

void subtract_black(const Raw& raw, Mosaic& mosaic, int threads) { convert(raw, raw.visible, mosaic, threads); }

Plane<float> subtract_black(const Raw& raw, const Rectangle& area) {
  auto values = Plane<float>::uninitialised(area.width, area.height);
  convert(raw, area, values, 1);
  return values;
}

Mosaic with_gain_maps(const Raw& raw, Mosaic mosaic) {
  for (const GainMap& map : raw.opcodes.gain_maps) apply(map, mosaic, raw.channels);
  return mosaic;
}

int black_level(const Raw& raw, int colour) {
  int highest = 0;
  for (int y = 0; y < std::lcm(raw.black.height(), raw.filter.height()); ++y) {
    for (int x = 0; x < std::lcm(raw.black.width(), raw.filter.width()); ++x) {
      if (raw.filter.tiled(x, y) == colour) highest = std::max(highest, raw.black.tiled(x, y));
    }
  }
  return highest;
}

}  // namespace unclip
