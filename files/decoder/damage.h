#pragma once

#include <string>
#include <vector>

#include "files/decoder/decoding.h"

namespace unclip::files {

/// Looks for the damage that LibRaw passes over in an unpacked file. Throws std::runtime_error when part of the frame
/// is missing for certain, and returns a warning for each sign that leaves room for doubt. Photosites that LibRaw has
/// not written become 0.
std::vector<std::string> inspect_for_damage(const Decoding& decoding);

}  // namespace unclip::files
