#pragma once

#include "files/colour.h"

// What the scenes are painted with.

namespace unclip::scenes {

files::Rgb operator+(const files::Rgb& a, const files::Rgb& b);
files::Rgb operator*(float factor, const files::Rgb& colour);

/// `from` at 0, `to` at 1.
files::Rgb mix(const files::Rgb& from, const files::Rgb& to, float share);

/// Rises smoothly from 0 at `low` to 1 at `high`, which may be the lower of the two.
float smoothstep(float low, float high, float value);

/// 1 at a distance of 0, and 1/e at `radius`.
float bell(float distance, float radius);

/// A cloudy pattern between 0 and 1, whose coarsest features are 1 apart. Each octave halves the finest.
float fractal_noise(float x, float y, int octaves, int seed);

}  // namespace unclip::scenes
