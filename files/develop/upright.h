#pragma once

#include "pipeline/plane.h"

namespace unclip::files {

/// A picture that is filled in the sensor's coordinates and comes out upright. EXIF's orientations 5 to 8 exchange the
/// axes, and each four mirror none, the first, both and the second of them.
template <class Pixel>
class Upright {
 public:
  Upright(int width, int height, int orientation)
      : is_transposed_(orientation > 4),
        mirror_((orientation - 1) % 4),
        picture_(Plane<Pixel>::uninitialised(is_transposed_ ? height : width, is_transposed_ ? width : height)) {}

  Pixel& operator()(int x, int y) {
    const int across = is_transposed_ ? y : x, down = is_transposed_ ? x : y;
    return picture_(mirror_ == 1 || mirror_ == 2 ? picture_.width() - 1 - across : across,
                    mirror_ >= 2 ? picture_.height() - 1 - down : down);
  }

  Plane<Pixel> finish() && { return std::move(picture_); }

 private:
  bool is_transposed_;
  int mirror_;
  Plane<Pixel> picture_;
};

template <class Pixel>
Plane<Pixel> upright(const Plane<Pixel>& stored, int orientation) {
  Upright<Pixel> picture(stored.width(), stored.height(), orientation);
  for (int y = 0; y < stored.height(); ++y) {
    for (int x = 0; x < stored.width(); ++x) picture(x, y) = stored(x, y);
  }
  return std::move(picture).finish();
}

}  // namespace unclip::files
