#include "batch/report/pictures.h"

#include <algorithm>
#include <cmath>

#include "batch/report/regions.h"
#include "files/develop/develop.h"
#include "files/develop/thumbnail.h"
#include "files/develop/upright.h"
#include "files/finish/finish.h"
#include "files/pictures/jpeg.h"
#include "files/pictures/mask_picture.h"

namespace unclip::batch {
namespace {

constexpr float most_stops = 4;

files::Picture darkened(const files::Light& light, float stops) {
  const float gain = std::exp2(-stops);
  const auto code = [&](float value) {
    return static_cast<std::uint8_t>(
        std::lround(255 * std::pow(std::fmin(std::fmax(gain * value, 0.0F), 1.0F), 1 / page_gamma)));
  };
  auto picture = files::Picture::uninitialised(light.width(), light.height());
  std::ranges::transform(light.values(), picture.values().begin(), [&](const files::Rgb& colour) {
    return files::Pixel{code(colour[0]), code(colour[1]), code(colour[2])};
  });
  return picture;
}

std::vector<std::string> finish_squares(const files::Raw& raw, const files::Mosaic& mosaic,
                                        const std::vector<Rectangle>& squares, const files::Tone& tone) {
  const files::Mosaic shaded = raw.opcodes.gains.empty() || squares.empty() ? files::Mosaic() : with_gains(raw, mosaic);
  std::vector<std::string> jpegs;
  for (const Rectangle& square : squares) {
    const files::Light light =
        develop_part(raw, shaded.width() > 0 ? shaded : mosaic, square, files::colour_spaces[0], 0, 1);
    jpegs.push_back(files::encode_jpeg(files::finish(light, tone, 1, std::max(raw.crop.width, raw.crop.height))));
  }
  return jpegs;
}

}  // namespace

PictureSizes PictureSizes::for_cards(std::size_t cards) {
  return cards <= 100   ? PictureSizes{800, 192, 3}
         : cards <= 500 ? PictureSizes{400, 192, 2}
                        : PictureSizes{240, 128, 2};
}

Pictures encode_pictures(const files::Light& left, const files::Light& right, int orientation,
                         const files::Picture& beside) {
  float peak = 1;
  for (const files::Rgb& colour : right.values()) peak = std::max({peak, colour[0], colour[1], colour[2]});
  const float stops = std::min(std::ceil(std::log2(peak)), most_stops);
  const auto encoded = [&](const files::Light& light) {
    return files::encode_jpeg(files::upright(darkened(light, stops), orientation));
  };
  return {encoded(left), encoded(right), files::encode_jpeg(beside), stops};
}

Pictures draw_before_and_after(const files::Raw& raw, const files::Mosaic& rebuilt,
                               const Plane<float>& clipped_channels, const files::Look& look, const PictureSizes& sizes,
                               int threads) {
  const files::Mosaic recorded = subtract_black(raw, threads);
  const files::Light after = thumbnail(raw, rebuilt, sizes.whole, threads);
  Pictures pictures =
      encode_pictures(thumbnail(raw, recorded, sizes.whole, threads), after, raw.camera.orientation,
                      draw_mask(raw, rebuilt, clipped_channels, thumbnail_block(raw, sizes.whole / 2), threads));

  const std::vector<Rectangle> squares = find_close_ups(raw, clipped_channels, sizes.close_up, sizes.close_ups);
  const files::Tone tone = choose_tone(raw, after, look);
  const std::vector<std::string> left = finish_squares(raw, recorded, squares, tone),
                                 right = finish_squares(raw, rebuilt, squares, tone);
  for (std::size_t i = 0; i < squares.size(); ++i) pictures.close_ups.push_back({left[i], right[i], squares[i].width});
  return pictures;
}

}  // namespace unclip::batch
