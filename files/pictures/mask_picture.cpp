#include "files/pictures/mask_picture.h"

#include <algorithm>
#include <cmath>

#include "files/develop/thumbnail.h"
#include "files/develop/upright.h"

namespace unclip::files {
namespace {

constexpr std::array<Pixel, 3> marks = {{{255, 230, 60}, {255, 140, 20}, {220, 30, 30}}};
constexpr int backdrop_side = 2048;  // pixels
constexpr float lightest_grey = 160;

}  // namespace

Picture draw_mask(const Raw& raw, const Mosaic& mosaic, const Plane<float>& clipped_channels, int block, int threads) {
  const Light light = thumbnail(raw, mosaic, backdrop_side, threads);
  const int light_block = thumbnail_block(raw, backdrop_side);
  const Rectangle crop = raw.crop;
  Upright<Pixel> picture(crop.width / block, crop.height / block, raw.camera.orientation);
  for (int y = 0; y < crop.height / block; ++y) {
    for (int x = 0; x < crop.width / block; ++x) {
      float most = 0;
      for (int i = 0; i < block * block; ++i) {
        most = std::max(most, clipped_channels(crop.x + x * block + i % block, crop.y + y * block + i / block));
      }
      const float shade = light(std::min(x * block / light_block, light.width() - 1),
                                std::min(y * block / light_block, light.height() - 1))[1];
      const auto grey = static_cast<std::uint8_t>(lightest_grey * std::sqrt(std::min(std::max(0.0F, shade), 1.0F)));
      picture(x, y) = most > 0 ? marks.at(static_cast<int>(most) - 1) : Pixel{grey, grey, grey};
    }
  }
  return std::move(picture).finish();
}

}  // namespace unclip::files
