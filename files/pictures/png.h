#pragma once

#include <ostream>

#include "files/pictures/picture.h"

namespace unclip::files {

/// A picture without an ICC profile is marked as sRGB. One with a profile also gets its primaries and its gamma, for
/// readers that heed no profile. Throws std::runtime_error.
void write_png(std::ostream& stream, const Picture& picture, const PictureLabel& label);

}  // namespace unclip::files
