#include "files/develop/develop.h"

#include <algorithm>
#include <cmath>

#include "files/develop/camera_colour.h"
#include "files/develop/demosaic.h"
#include "files/develop/upright.h"
#include "kernels/runtime/cpu/parallel.h"

namespace unclip::files {

Light develop(const Raw& raw, const Mosaic& mosaic, const ColourSpace& space, float exposure, int threads) {
  return develop_part(raw, mosaic, raw.crop, space, exposure, threads);
}

Light develop_part(const Raw& raw, const Mosaic& mosaic, const Rectangle& crop, const ColourSpace& space,
                   float exposure, int threads) {
  constexpr int side = Demosaicer::tile_side;
  const float gain = std::exp2(exposure);
  const Matrix to_space = product(diagonal({gain, gain, gain}), camera_to_space(raw, space));
  Upright<Rgb> light(crop.width, crop.height, raw.camera.orientation);

  parallel_for(threads, (crop.height + side - 1) / side, 1, [&](int first, int last, int) {
    Demosaicer demosaicer(raw, mosaic);
    const auto pixel = [&](int x, int y, int left, int top) {
      if (raw.channels == 1) return demosaicer.at(x - left, y - top);
      const float* values = &mosaic((crop.x + x) * raw.channels, crop.y + y);
      return Rgb{values[0], values[1], values[2]};
    };
    for (int top = first * side; top < last * side; top += side) {
      for (int left = 0; left < crop.width; left += side) {
        if (raw.channels == 1) demosaicer.take_tile(crop.x + left, crop.y + top);
        for (int y = top; y < std::min(top + side, crop.height); ++y) {
          for (int x = left; x < std::min(left + side, crop.width); ++x)
            light(x, y) = transform(to_space, pixel(x, y, left, top));
        }
      }
    }
  });
  return std::move(light).finish();
}

}  // namespace unclip::files
