#include "files/raw/simulated_sensor.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>

namespace unclip::files {
namespace {

constexpr float read_noise = 4;  // electrons

/// How the filters mix the primaries of sRGB once grey is balanced: each row sums to 1.
constexpr Matrix crosstalk = {{{0.68F, 0.28F, 0.04F}, {0.11F, 0.72F, 0.17F}, {0.03F, 0.25F, 0.72F}}};

Plane<std::uint8_t> filter_from(int period, std::string_view letters) {
  Plane<std::uint8_t> filter(period, period);
  std::ranges::transform(letters, filter.values().begin(), [](char c) { return std::string_view("RGB").find(c); });
  return filter;
}

/// Box and Muller's transform.
float gaussian(int x, int y) {
  return std::sqrt(-2 * std::log(1 - lattice_random(x, y, 1))) *
         std::cos(2 * std::numbers::pi_v<float> * lattice_random(x, y, 2));
}

/// Linear up to the knee, then a parabola that levels out at 1.
float respond(float light, float knee) {
  if (light <= knee) return light;
  if (light >= 2 - knee) return 1;
  return light - (light - knee) * (light - knee) / (4 * (1 - knee));
}

}  // namespace

Plane<std::uint8_t> bayer_filter() { return filter_from(2, "RGGB"); }

Plane<std::uint8_t> xtrans_filter() { return filter_from(6, "GGRGGBGGBGGRBRGRBGGGBGGRGGRGGBRBGBRG"); }

Exposure expose(const SimulatedSensor& sensor, const Scene& scene) {
  const Matrix srgb_to_camera = product(diagonal(sensor.neutral), crosstalk);
  const int channels = sensor.filter.height() == 1 ? 3 : 1, row = sensor.width * channels;
  Exposure exposure = {.raw = {}, .truth = Mosaic(row, sensor.height)};
  Raw& raw = exposure.raw;
  raw.counts = Plane<std::uint16_t>(row, sensor.height);
  raw.channels = channels;
  raw.visible = {0, 0, row, sensor.height};
  raw.crop = {0, 0, sensor.width, sensor.height};
  raw.filter = sensor.filter;
  raw.black = Black(static_cast<float>(sensor.black));
  raw.white = static_cast<float>(sensor.white);
  raw.camera.make = "unclip";
  raw.camera.model = "Simulated sensor";
  raw.camera.unique_model = "unclip Simulated sensor";
  raw.camera.neutral = sensor.neutral;
  raw.camera.calibrations = {{.xyz_to_camera = product(srgb_to_camera, inverse(srgb_to_xyz))}};

  const auto range = static_cast<float>(sensor.white - sensor.black);
  for (int y = 0; y < sensor.height; ++y) {
    for (int x = 0; x < row; ++x) {
      const int column = x / channels;
      const Rgb colour = scene((column + 0.5F) / sensor.height, (y + 0.5F) / sensor.height);
      const float mean = std::max(transform(srgb_to_camera, colour)[sensor.filter.tiled(x, y)], 0.0F);
      const float noise = std::sqrt(mean * sensor.electrons + read_noise * read_noise) / sensor.electrons;
      const float light = mean + noise * gaussian(x, y);
      exposure.truth(x, y) = std::round(light * range);
      raw.counts(x, y) = std::max(sensor.black + std::lround(respond(light, sensor.knee) * range), 0L);
    }
  }
  return exposure;
}

Rgb sun_in_orange_sky(float x, float y) {
  const float squared_distance = (x - 0.7F) * (x - 0.7F) + (y - 0.45F) * (y - 0.45F);
  const float sun = 3.4F * std::exp(-squared_distance / 0.03F);
  const float sky = 0.45F + 0.5F * y;
  return {sun + 1.3F * sky, sun + 0.55F * sky, sun + 0.15F * sky};
}

float lattice_random(int x, int y, int seed) {
  std::uint64_t bits = 0;
  for (const int word : {x, y, seed}) {  // each round is a step of SplitMix64
    bits += 0x9E3779B97F4A7C15 + static_cast<std::uint32_t>(word);
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
  }
  return static_cast<float>(bits >> 40) / (1 << 24);
}

}  // namespace unclip::files
