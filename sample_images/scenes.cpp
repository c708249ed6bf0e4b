#include "sample_images/scenes.h"

#include <algorithm>
#include <cmath>

#include "sample_images/paint.h"

namespace unclip::scenes {

using namespace files;

namespace {

constexpr float blur = 0.004F;  // of the lens, in heights of the frame

/// How much of the light a net of wavy branches stops.
float branches(float x, float y, float spacing, float thickness, int seed) {
  const float across = (x + 0.25F * fractal_noise(2 * x, 3 * y, 3, seed)) / spacing;
  return smoothstep(thickness + blur, thickness - blur, std::abs(across - std::round(across)) * spacing);
}

}  // namespace

Rgb coloured_balls(float x, float y) {
  constexpr std::array<Rgb, 6> colours = {{{1.6F, 0.12F, 0.08F},
                                           {0.1F, 0.8F, 0.12F},
                                           {0.08F, 0.2F, 1.3F},
                                           {1.0F, 0.75F, 0.06F},
                                           {0.08F, 0.7F, 0.8F},
                                           {1.1F, 0.15F, 1.0F}}};
  constexpr float cell = 0.5F, radius = 0.2F;
  const int column = static_cast<int>(x / cell), row = static_cast<int>(y / cell);
  const float dx = x - (column + 0.5F) * cell, dy = y - (row + 0.5F) * cell;
  const float shading = 0.3F + 3.2F * bell(std::hypot(dx + 0.03F, dy + 0.04F), 0.11F);
  return mix({0.1F, 0.1F, 0.11F}, shading * colours.at(3 * row + column),
             smoothstep(radius + blur, radius - blur, std::hypot(dx, dy)));
}

Rgb correlated_channels(float x, float y) {
  const float texture = fractal_noise(5 * x, 5 * y, 4, 1);
  return 3.0F * texture * texture * mix({1.2F, 0.9F, 0.6F}, {0.7F, 0.95F, 1.2F}, x / 1.5F);
}

Rgb random_channels(float x, float y) {
  const auto channel = [&](int seed) { return 2.8F * std::pow(fractal_noise(4 * x, 4 * y, 2, seed), 2.0F); };
  return {1.6F * channel(2), channel(3), 1.2F * channel(4)};
}

Rgb cloudy_sky(float x, float y) {
  const Rgb sky = mix({0.2F, 0.36F, 0.75F}, {0.5F, 0.62F, 0.8F}, y);
  const float cloud = bell(std::hypot(0.6F * (x - 0.8F), y - 0.45F), 0.27F) * fractal_noise(5 * x, 7 * y, 4, 5);
  return sky + cloud * Rgb{3.0F, 2.8F, 2.4F};
}

Rgb sun_behind_branches(float x, float y) {
  const float distance = std::hypot(x - 0.8F, y - 0.45F);
  const Rgb sky = Rgb{0.35F, 0.42F, 0.55F} + (2.4F * bell(distance, 0.14F) + bell(distance, 0.4F)) * Rgb{1.3F, 1, 0.6F};
  const float cover = std::max(branches(x + 0.3F * y, y, 0.3F, 0.012F, 6), branches(y - 0.6F * x, x, 0.22F, 0.005F, 7));
  return mix(sky, {0.03F, 0.022F, 0.015F}, cover);
}

Rgb lanterns(float x, float y) {
  constexpr std::array<Rgb, 4> papers = {
      {{1.5F, 0.45F, 0.12F}, {1.2F, 0.85F, 0.3F}, {0.3F, 0.8F, 0.9F}, {1.3F, 0.55F, 0.6F}}};
  Rgb light = mix({0.02F, 0.03F, 0.09F}, {0.09F, 0.06F, 0.1F}, y);
  for (int i = 0; i < std::ssize(papers); ++i) {
    const float dx = x - (0.22F + 0.35F * i), dy = y - (i % 2 == 0 ? 0.4F : 0.6F);
    const float distance = std::hypot(dx, 0.75F * dy);
    const float ribs = 1 + 0.08F * std::cos(170 * dy);
    const float paper = smoothstep(0.15F + blur, 0.15F - blur, distance) * ribs * (0.3F + 3 * bell(distance, 0.085F));
    light = light + (paper + 0.1F * bell(distance, 0.22F)) * papers[i];
  }
  return light;
}

}  // namespace unclip::scenes
