#pragma once

#include "files/raw/raw.h"

namespace unclip::files {

/// The visible area of a raw file in counts above black, with no white balance: what the reconstruction works on. In
/// full colour it has three values for each pixel, and each channel is stretched so that its white lies at `span()`.
using Mosaic = Plane<float>;

Mosaic subtract_black(const Raw& raw, int threads = 1);

/// The same into a mosaic of that size.
void subtract_black(const Raw& raw, Mosaic& mosaic, int threads);

/// Converts a rectangle of the sensor frame, which may reach into the margins.
Plane<float> subtract_black(const Raw& raw, const Rectangle& area);

/// Undoes the shading of the lens, as the file's opcodes ask of its reader.
Mosaic with_gains(const Raw& raw, Mosaic mosaic);

/// At least 0.
float highest_value(const Mosaic& mosaic);

}  // namespace unclip::files
