// The files that the program does not take. Each function throws std::runtime_error with a cause that a user can act
// on.
#pragma once

#include "files/decoder/decoding.h"

namespace unclip::files {

/// Frames that are too large or too small, and DNGs that are stored in a way which LibRaw does not decode.
void refuse_by_tags(const TagListener& tags);

/// Any status of LibRaw's but success.
void refuse_by_status(int status);

/// Sensors that the method does not suit, and headers that claim more than their file can hold.
void refuse_by_kind(const Decoding& decoding);

}  // namespace unclip::files
