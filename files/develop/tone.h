#pragma once

#include "files/develop/colour_space.h"
#include "files/pictures/picture.h"

namespace unclip::files {

/// Linear up to a knee, and from there towards 1 without ever reaching it. All channels of a pixel take one factor, and
/// a colour outside the space moves straight towards grey, so that its hue stays.
Rgb fit_to_display(Rgb light);

/// `fit_to_display`, and then the space's curve.
Picture display(const Light& light, const ColourSpace& space, int threads);

/// Eight bits of each value from 0 to 1, with this gamma, or for 0 the curve of sRGB.
Picture encode(const Light& light, float gamma, Rgb (*prepare)(Rgb), int threads);

}  // namespace unclip::files
