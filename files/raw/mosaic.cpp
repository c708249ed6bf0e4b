#include "files/raw/mosaic.h"

#include <algorithm>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip::files {
namespace {

void convert(const Raw& raw, const Rectangle& area, Plane<float>& values, int threads) {
  const bool has_own_whites = raw.white_shares != Rgb{1, 1, 1};
  parallel_for(threads, area.height, 128, [&](int first, int last, int) {
    for (int y = first; y < last; ++y) {
      const std::span row = values.row(y);
      raw.black.fill_row(area.x - raw.visible.x, area.y + y - raw.visible.y, row);
      const auto subtract = [&](const auto& plane) {
        const std::span counts = plane.row(area.y + y).subspan(area.x, area.width);
        // The form in std::ranges watches the ends of both rows, and so does not vectorise.
        std::transform(counts.begin(), counts.end(), row.begin(), row.begin(),
                       [](auto count, float black) { return static_cast<float>(count) - black; });
      };
      raw.has_floats() ? subtract(raw.exact) : subtract(raw.counts);
      for (int x = 0; has_own_whites && x < area.width; ++x) row[x] /= raw.white_shares[(area.x + x) % 3];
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

Mosaic with_gains(const Raw& raw, Mosaic mosaic) {
  for (const Correction& gain : raw.opcodes.gains) apply(gain, mosaic, raw.channels, raw.filter);
  return mosaic;
}

float highest_value(const Mosaic& mosaic) {
  float highest = 0;
  const std::span values = mosaic.values();
#pragma omp simd reduction(max : highest)
  for (std::size_t i = 0; i < values.size(); ++i)  // NOLINT(modernize-loop-convert)
    highest = values[i] > highest ? values[i] : highest;
  return highest;
}

}  // namespace unclip::files
