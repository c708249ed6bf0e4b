#include "files/develop/tone.h"

#include <algorithm>
#include <cmath>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip::files {
namespace {

constexpr float knee = 0.35F;      // a stop over middle grey
constexpr int table_steps = 4095;  // of the square root, which spaces them about as the codes are

float encoded(float value, float gamma) {
  if (gamma > 0) return std::pow(value, 1 / gamma);
  return value < 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

}  // namespace

Rgb fit_to_display(Rgb light) {
  const float least = std::min({light[0], light[1], light[2]}), grey = (light[0] + light[1] + light[2]) / 3;
  if (least < 0 && grey > 0) {
    for (float& value : light) value = (value - least) * grey / (grey - least);
  }
  const float peak = std::max({light[0], light[1], light[2]}), excess = peak - knee;
  const float factor = excess > 0 ? (knee + excess / (1 + excess / (1 - knee))) / peak : 1;
  return {factor * light[0], factor * light[1], factor * light[2]};
}

Picture display(const Light& light, const ColourSpace& space, int threads) {
  return encode(light, space.gamma, fit_to_display, threads);
}

Picture encode(const Light& light, float gamma, Rgb (*prepare)(Rgb), int threads) {
  std::array<std::uint8_t, table_steps + 1> codes{};
  for (int i = 0; i <= table_steps; ++i)
    codes[i] = std::lround(255 * encoded(std::pow(1.0F * i / table_steps, 2.0F), gamma));
  const auto code = [&](float value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and lround would be a call for each value
    return codes[static_cast<int>(std::sqrt(std::min(std::max(0.0F, value), 1.0F)) * table_steps + 0.5F)];
  };

  auto picture = Picture::uninitialised(light.width(), light.height());
  parallel_for(threads, light.height(), 32, [&](int first, int last, int) {
    for (int y = first; y < last; ++y) {
      std::ranges::transform(light.row(y), picture.row(y).begin(), [&](Rgb colour) {
        const auto [red, green, blue] = prepare(colour);
        return Pixel{code(red), code(green), code(blue)};
      });
    }
  });
  return picture;
}

}  // namespace unclip::files
