#include "sample_images/paint.h"

#include <algorithm>
#include <cmath>

#include "files/raw/simulated_sensor.h"

namespace unclip::scenes {

using namespace files;

namespace {

float value_noise(float x, float y, int seed) {
  const int column = static_cast<int>(std::floor(x)), row = static_cast<int>(std::floor(y));
  const auto along = [&](int j) {
    return std::lerp(lattice_random(column, j, seed), lattice_random(column + 1, j, seed),
                     smoothstep(0, 1, x - column));
  };
  return std::lerp(along(row), along(row + 1), smoothstep(0, 1, y - row));
}

}  // namespace

Rgb operator+(const Rgb& a, const Rgb& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }

Rgb operator*(float factor, const Rgb& colour) { return {factor * colour[0], factor * colour[1], factor * colour[2]}; }

Rgb mix(const Rgb& from, const Rgb& to, float share) { return (1 - share) * from + share * to; }

float smoothstep(float low, float high, float value) {
  const float t = std::clamp((value - low) / (high - low), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

float bell(float distance, float radius) { return std::exp(-distance * distance / (radius * radius)); }

float fractal_noise(float x, float y, int octaves, int seed) {
  float sum = 0, weights = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    const auto frequency = static_cast<float>(1 << octave);
    // The shift keeps the octaves' lattices from lining up.
    sum += value_noise(x * frequency + 0.37F * octave, y * frequency + 0.61F * octave, 16 * seed + octave) / frequency;
    weights += 1 / frequency;
  }
  return sum / weights;
}

}  // namespace unclip::scenes
