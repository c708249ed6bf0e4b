#pragma once

#include <functional>

#include "files/raw/mosaic.h"

namespace unclip::files {

/// The light at a point, in linear sRGB; a grey of 1 just saturates green. The origin is the top left corner of the
/// frame, and the unit is its height.
using Scene = std::function<Rgb(float x, float y)>;

Plane<std::uint8_t> bayer_filter();
Plane<std::uint8_t> xtrans_filter();

struct SimulatedSensor {
  int width = 240, height = 180;
  Plane<std::uint8_t> filter = bayer_filter();  ///< or 3 × 1 for full colour, as in Raw
  int black = 256, white = 4095;
  Rgb neutral = {0.47F, 1, 0.66F};
  float electrons = 30000;  ///< at white; they set the photon noise
  float knee = 1;           ///< the share of white from which the response rolls off
};

struct Exposure {
  Raw raw;
  Mosaic truth;  ///< what a linear sensor without a limit would have read, with the same noise
};

/// Photographs a scene whose truth is known, for the samples and the self-test. The noise is the same on every call.
Exposure expose(const SimulatedSensor& sensor, const Scene& scene);

/// A neutral sun, two stops over saturation, in an orange sky: it clips one, two and three colours.
Rgb sun_in_orange_sky(float x, float y);

/// A number in [0, 1) that looks random and depends on its arguments alone.
float lattice_random(int x, int y, int seed);

}  // namespace unclip::files
