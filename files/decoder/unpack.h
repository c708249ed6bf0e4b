#pragma once

#include <string>
#include <vector>

#include "files/decoder/decoding.h"

namespace unclip::files {

struct Description {
  Metadata tags;  ///< that the file would have as a DNG
  std::vector<std::string> warnings;
};

/// Leaves the frame's final values in `decoding`. Throws std::runtime_error when they are damaged.
Description unpack_and_describe(Decoding& decoding);

}  // namespace unclip::files
