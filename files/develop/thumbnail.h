#pragma once

#include "files/pictures/picture.h"
#include "files/raw/mosaic.h"

namespace unclip::files {

/// The side, in pixels, of the blocks that become the pixels of a thumbnail of at most `longest_side`.
int thumbnail_block(const Raw& raw, int longest_side);

/// The cropped frame in linear sRGB, reduced by averaging each colour over blocks. It applies the gain maps, but
/// does not turn it upright.
Light thumbnail(const Raw& raw, const Mosaic& mosaic, int longest_side, int threads);

}  // namespace unclip::files
