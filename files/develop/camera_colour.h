#pragma once

#include "files/develop/colour_space.h"
#include "files/raw/raw.h"

namespace unclip::files {

/// The proportions in which the camera reads a light of this CIE XYZ. Nothing when its matrices make no sense of it.
std::optional<Rgb> reading_of_white(const Camera& camera, const Rgb& xyz);

/// Takes a mosaic's values to `space`: grey comes out grey, and the declared white is 1 before the baseline exposure.
Matrix camera_to_space(const Raw& raw, const ColourSpace& space);

}  // namespace unclip::files
