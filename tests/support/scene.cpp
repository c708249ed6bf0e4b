#include "tests/support/scene.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <string_view>

namespace unclip::testing {
namespace {

unclip_sensor sensor_of(const Camera& camera) {
  const std::string_view colours = camera.filter == Filter::bayer ? "RGGB" : "GGRGGBGGBGGRBRGRBGGGBGGRGGRGGBRBGBRG";
  unclip_sensor sensor = {sizeof sensor, camera.filter == Filter::bayer ? 2 : 6, {}, {1, 1, 1}, {}};
  for (int i = 0; i < std::ssize(colours); ++i) {
    sensor.filter[i / sensor.period][i % sensor.period] = std::string_view("RGB").find(colours[i]);
  }
  std::ranges::copy(camera.neutral, sensor.neutral);
  return sensor;
}

// Linear up to the knee, then a sine that levels out at 1.
float respond(float light, float knee) {
  if (light <= knee || knee >= 1) return std::min(light, 1.0F);
  const float angle = (light - knee) / (1 - knee);
  return angle < std::numbers::pi_v<float> / 2 ? knee + (1 - knee) * std::sin(angle) : 1;
}

}  // namespace

Light operator*(float factor, Light light) { return {factor * light[0], factor * light[1], factor * light[2]}; }
Light operator+(Light one, Light other) { return {one[0] + other[0], one[1] + other[1], one[2] + other[2]}; }
Light mix(Light from, Light to, float share) { return (1 - share) * from + share * to; }
float bell(float dx, float dy, float radius) { return std::exp(-(dx * dx + dy * dy) / (radius * radius)); }
float edge(float distance) { return std::erfc(-distance / 1.8F) / 2; }

int Shot::colour(int x, int y) const {
  return sensor.filter[(camera.y + y) % sensor.period][(camera.x + x) % sensor.period];
}

unclip_view Shot::view(const std::vector<float>& mosaic) const {
  return {
      sizeof(unclip_view), const_cast<float*>(mosaic.data()), camera.x, camera.y, camera.width, camera.height, 0, 1};
}

Light Shot::light(const std::vector<float>& mosaic, int x, int y, int side) const {
  Light sums = {}, counts = {};
  for (int i = 0; i < side * side; ++i) {
    const int c = colour(x + i % side, y + i / side);
    sums[c] += mosaic.at(at(x + i % side, y + i / side));
    counts[c] += camera.neutral[c];
  }
  return {sums[0] / counts[0], sums[1] / counts[1], sums[2] / counts[2]};
}

double Shot::stops_off(const std::vector<float>& mosaic) const {
  double sum = 0, count = 0;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (!(readings[i] >= 1)) continue;
    sum += std::pow(std::log2(mosaic[i] / truth[i]), 2);
    ++count;
  }
  return std::sqrt(sum / count);
}

Shot shoot(const Camera& camera, const Scene& scene) {
  Shot shot = {camera, sensor_of(camera), {}, {}};
  std::mt19937 random(1);
  for (int i = 0; i < camera.width * camera.height; ++i) {
    const int x = i % camera.width, y = i / camera.width, colour = shot.colour(x, y);
    const float mean = scene(static_cast<float>(x), static_cast<float>(y))[colour] * camera.neutral[colour];
    float deviate = 0;  // three uniform numbers: near enough to normal, and alike in every standard library
    for (int term = 0; term < 3; ++term) deviate += static_cast<float>(random()) / (1U << 31) - 1;
    shot.truth.push_back(mean + camera.noise * std::sqrt(mean) * deviate);
    shot.readings.push_back(respond(shot.truth.back(), camera.knee));
  }
  return shot;
}

Shot shoot_glow(const Camera& camera) {
  const auto width = static_cast<float>(camera.width), height = static_cast<float>(camera.height);
  return shoot(camera, [=](float x, float y) {
    return (0.1F + 3.6F * bell(x - width / 2, y - height / 2, 0.4F * height)) * Light{1.15F, 1, 0.8F};
  });
}

Shot shoot_hazy_sky(float knee, Filter filter) {
  return shoot({.width = 640, .height = 400, .filter = filter, .knee = knee}, [](float x, float y) {
    return Light{0.25F, 0.35F, 0.55F} + 2.2F * bell(x - 320, 1.3F * (y - 200), 190) * Light{1, 0.95F, 0.85F};
  });
}

double angle_between(Light one, Light other) {
  const double dot = double{one[0]} * other[0] + double{one[1]} * other[1] + double{one[2]} * other[2];
  const auto length = [](Light light) { return std::hypot(double{light[0]}, double{light[1]}, double{light[2]}); };
  return std::acos(std::min(dot / length(one) / length(other), 1.0)) * 180 / std::numbers::pi;
}

double tint_of(Light light) { return std::log2(light[1] / std::sqrt(light[0] * light[2])); }

}  // namespace unclip::testing
