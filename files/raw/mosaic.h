#pragma once

#include "files/raw/raw.h"

namespace unclip {

/// The visible area of a raw file in counts above black, with no white balance: what the reconstruction works on.
/// In full colour it has three values for each pixel.
using Mosaic = Plane<float>;

Mosaic subtract_black(const Raw& raw, int threads = 1);

/// The same into a mosaic of that size.
void subtract_black(const Raw& raw, Mosaic& mosaic, int threads);

/// Converts a rectangle of the sensor frame, which may reach into the margins.
Plane<float> subtract_black(const Raw& raw, const Rectangle& area);

/// Undoes the shading of the lens, as the file asks of its reader. Saturation then varies over the frame.
Mosaic with_gain_maps(const Raw& raw, Mosaic mosaic);

/// The highest black level among the photosites of one colour.
int black_level(const Raw& raw, int colour);

}  // namespace unclip
