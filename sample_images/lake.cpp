#include <algorithm>
#include <cmath>

#include "sample_images/paint.h"
#include "sample_images/scenes.h"

namespace unclip::scenes {

using namespace files;

namespace {

constexpr float exposure = 1.45F;
constexpr float shore = 0.66F;
constexpr float sun_x = 0.92F, sun_y = 0.36F;
constexpr float lake_blur = 0.0016F;  // of the lens

float from_sun(float x, float y) { return std::hypot(x - sun_x, y - sun_y); }

Rgb clear_sky(float x, float y) {
  const Rgb high = mix({0.10F, 0.19F, 0.46F}, {0.52F, 0.36F, 0.44F}, smoothstep(-0.1F, 0.33F, y));
  const Rgb gradient = mix(high, {1.35F, 0.44F, 0.13F}, smoothstep(0.16F, 0.56F, y));
  const float glow = bell(std::hypot(0.55F * (x - sun_x), y - sun_y - 0.04F), 0.21F);
  const float aureole = bell(from_sun(x, y), 0.11F);
  return gradient + glow * Rgb{2.0F, 1.0F, 0.25F} + aureole * Rgb{2.6F, 2.2F, 1.3F};
}

/// Streaks of cloud, whose thin edges catch the sun.
Rgb sky(float x, float y) {
  const float depth = 1 / (shore + 0.12F - y);  // a flat layer, seen in perspective
  const float density = fractal_noise(1.5F * (x - sun_x) * depth + 7, 4.6F * depth, 6, 21);
  const float nearness = bell(from_sun(x, y), 0.5F);
  const Rgb lit = mix({0.75F, 0.33F, 0.3F}, {3.4F, 1.6F, 0.55F}, nearness);
  const Rgb shaded = mix({0.15F, 0.12F, 0.22F}, {1.0F, 0.4F, 0.25F}, nearness);
  const float cover = smoothstep(0.5F, 0.62F, density) * (1 - bell(from_sun(x, y), 0.17F));
  return mix(clear_sky(x, y), mix(lit, shaded, smoothstep(0.56F, 0.74F, density)), 0.9F * cover);
}

/// Four ridges in front of the sky, each nearer and darker than the last, with mist at their feet.
Rgb above_water(float x, float y) {
  constexpr int ridges = 4;
  Rgb light = sky(x, y);
  const float backlight = bell(from_sun(x, y), 0.42F);
  const Rgb haze = mix({0.2F, 0.15F, 0.27F}, {1.25F, 0.42F, 0.16F}, backlight);
  for (int ridge = 0; ridge < ridges; ++ridge) {
    const float nearness = static_cast<float>(ridge) / (ridges - 1);
    const float valley = 1 - std::lerp(0.6F, 1.05F, nearness) * bell(x - sun_x + 0.04F * ridge, 0.4F);
    const float relief = 0.35F + fractal_noise(3.5F * x, 0, 7, 30 + ridge);
    const float crest = shore - 0.015F * (ridges - 1 - ridge) - std::lerp(0.3F, 0.13F, nearness) * valley * relief;
    const float mist = 0.14F * smoothstep(crest, shore + 0.03F, y);
    const Rgb rock = mix({0.008F, 0.009F, 0.018F}, haze, 0.75F * std::pow(0.36F, ridge) + mist * (1 - 0.7F * nearness));
    light = mix(light, rock, smoothstep(crest - lake_blur, crest + lake_blur, y));
  }
  return light;
}

/// The mirror image, broken by ripples that grow towards the viewer.
Rgb water(float x, float y) {
  const float below = y - shore, depth = 1 / (below + 0.07F);
  const float ripple = fractal_noise(2.2F * (x - 0.75F) * depth, 13 * depth, 3, 40) - 0.5F;
  const Rgb mirrored = above_water(x + 0.1F * below * ripple, shore - 1.25F * below * (1 + 0.55F * ripple));
  return std::lerp(0.7F, 0.36F, below / (1 - shore)) * mirrored + Rgb{0.006F, 0.012F, 0.026F};
}

}  // namespace

Rgb lake_at_sunset(float x, float y) {
  if (y < shore) return exposure * above_water(x, y);
  // Far ripples are finer than a photosite, and would alias into false colours.
  Rgb light{};
  for (int tap = -2; tap <= 2; ++tap) light = light + (3.0F - std::abs(tap)) / 9 * water(x, y + 0.6F * lake_blur * tap);
  return exposure * light;
}

}  // namespace unclip::scenes
