#pragma once

#include "files/develop/colour_space.h"
#include "files/raw/raw.h"

namespace unclip {

/// Takes a mosaic's values to `space`: grey comes out grey, and the declared white is 1 before the baseline exposure.
Matrix camera_to_space(const Raw& raw, const ColourSpace& space);

}  // namespace unclip
