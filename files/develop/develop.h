#pragma once

#include "files/develop/colour_space.h"
#include "files/pictures/picture.h"
#include "files/raw/mosaic.h"

namespace unclip::files {

/// The photograph as the camera framed it, upright and scene-linear: demosaiced, white-balanced, and `exposure` stops
/// brighter. Gain maps must have been applied.
Light develop(const Raw& raw, const Mosaic& mosaic, const ColourSpace& space, float exposure, int threads);

/// The same for a part of the visible area.
Light develop_part(const Raw& raw, const Mosaic& mosaic, const Rectangle& crop, const ColourSpace& space,
                   float exposure, int threads);

}  // namespace unclip::files
