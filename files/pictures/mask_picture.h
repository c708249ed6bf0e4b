#pragma once

#include "files/pictures/picture.h"
#include "files/raw/mosaic.h"

namespace unclip::files {

/// The cropped frame in dim grey, upright, and reduced by `block`. Over it: yellow where one channel is clipped, orange
/// where two are, and red where all three are. `clipped_channels` holds that number for each photosite.
Picture draw_mask(const Raw& raw, const Mosaic& mosaic, const Plane<float>& clipped_channels, int block, int threads);

}  // namespace unclip::files
