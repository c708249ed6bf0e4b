#pragma once

#include <vector>

#include "files/decoder/decoding.h"

namespace unclip::files {

/// The luminance of the picture that the camera embedded, at evenly spaced quantiles, from 0 to 1. It is empty when
/// there is no such picture. It may change the values that `decoding` holds, and throws when the picture is damaged.
std::vector<float> preview_tones(const Decoding& decoding);

}  // namespace unclip::files
