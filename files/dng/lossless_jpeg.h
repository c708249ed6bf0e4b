#pragma once

#include <cstdint>
#include <string>

#include "pipeline/plane.h"

namespace unclip::files {

/// The lossless process of ITU-T T.81, annex H, at 16 bits. Each row interleaves `components`, and each value is
/// predicted by the one of its component to the left.
std::string encode_lossless_jpeg(const Plane<std::uint16_t>& values, int components);

}  // namespace unclip::files
