#pragma once

#include <string>
#include <vector>

#include "files/decoder/decoding.h"

namespace unclip::files {

/// The tags that an unpacked file would have as a DNG. A DNG's own tags come first, since LibRaw rounds or ignores
/// several of them, and what LibRaw knows fills the gaps.
Metadata describe_as_dng(const Decoding& decoding);

/// A warning for each part of the file that no output will hold.
std::vector<std::string> what_is_left_out(const Decoding& decoding);

}  // namespace unclip::files
