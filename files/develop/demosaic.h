#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "files/raw/mosaic.h"

namespace unclip::files {

/// Fills in the missing colours of a Bayer or X-Trans mosaic, a tile at a time. Green is interpolated along the rows
/// and along the columns, and each direction counts for as much as its colour differences are smooth. Red and blue then
/// follow green. It works on square roots, so that a highlight does not ring into the shadow beside it.
class Demosaicer {
 public:
  static constexpr int tile_side = 104;

  /// Both must outlive it.
  Demosaicer(const Raw& raw, const Mosaic& mosaic) : raw_(raw), mosaic_(mosaic) {}

  /// Works on the tile from this photosite on.
  void take_tile(int left, int top);

  /// In the mosaic's units, at (x, y) of that tile.
  Rgb at(int x, int y) const {
    const auto value = [&](int colour) {
      const float root = colours_[colour][(y + halo) * side + x + halo];
      return root * std::abs(root) * raw_.camera.neutral[colour] * raw_.white;
    };
    return {value(0), value(1), value(2)};
  }

 private:
  static constexpr int halo = 12, side = tile_side + 2 * halo, area = side * side;
  using Layer = std::vector<float>;

  /// What interpolation in one direction gives: red and blue less green, and how rough they are along it.
  struct Direction {
    int step;
    Layer red = Layer(area), blue = Layer(area), roughness = Layer(area);
  };

  static void for_each_inside(int margin, auto visit);
  void load(int left, int top);
  void interpolate_along(Direction& direction);
  void spread(const Layer& own, Layer& difference);
  void choose_green();
  void follow_green();

  const Raw& raw_;
  const Mosaic& mosaic_;
  Layer roots_ = Layer(area), first_ = Layer(area), second_ = Layer(area);
  std::array<Layer, 3> is_colour_ = {roots_, roots_, roots_}, colours_ = is_colour_;
  Direction across_ = {1}, down_ = {side};
};

}  // namespace unclip::files
