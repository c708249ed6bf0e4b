#pragma once

#include <array>
#include <functional>
#include <vector>

#include "plugin/include/unclip.h"

namespace unclip::testing {

/// White-balanced light. A grey of 1 just clips green.
using Light = std::array<float, 3>;
using Scene = std::function<Light(float x, float y)>;

Light operator*(float factor, Light light);
Light operator+(Light one, Light other);
Light mix(Light from, Light to, float share);
/// 1 at the centre.
float bell(float dx, float dy, float radius);
/// Rises from 0 to 1 as `distance` passes 0, over the few photosites that a lens blurs.
float edge(float distance);

enum class Filter { bayer, xtrans };

struct Camera {
  int width = 96, height = 64;
  Filter filter = Filter::bayer;
  int x = 0, y = 0;  ///< where the frame lies on the sensor
  Light neutral = {0.45F, 1, 0.65F};
  float noise = 0.004F;  ///< at the clip level, over that level
  float knee = 1;        ///< the share of the clip level from which the response rolls off
};

/// A mosaic in packed rows, which clips at 1.
struct Shot {
  Camera camera;
  unclip_sensor sensor;
  std::vector<float> readings, truth;

  int colour(int x, int y) const;
  std::size_t at(int x, int y) const { return std::size_t{1} * y * camera.width + x; }
  unclip_view view(const std::vector<float>& mosaic) const;

  /// The balanced mean of each colour over the square of `side` from (x, y).
  Light light(const std::vector<float>& mosaic, int x, int y, int side = 6) const;
  /// The RMS of log2(mosaic / truth) over the clipped photosites.
  double stops_off(const std::vector<float>& mosaic) const;
};

/// The scene's coordinates are the frame's photosites. The noise is the same on every call.
Shot shoot(const Camera& camera, const Scene& scene);

/// A warm glow that clips one, two and three channels, in the middle of a camera's frame.
Shot shoot_glow(const Camera& camera = {});

/// A sky that clips around a sun, and is large enough to show a roll-off.
Shot shoot_hazy_sky(float knee, Filter filter = Filter::bayer);

/// In degrees.
double angle_between(Light one, Light other);
/// Green over the geometric mean of red and blue, in stops: negative is magenta.
double tint_of(Light light);

}  // namespace unclip::testing
