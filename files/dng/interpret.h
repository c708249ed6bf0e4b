#pragma once

#include "files/raw/raw.h"

namespace unclip::files {

/// Completes a frame that has come from the decoder with its values, its channels, and in `metadata` all the tags of a
/// DNG. Afterwards `metadata` holds only what an output carries over. Throws std::runtime_error when the tags
/// contradict the frame or one another.
void interpret_tags(Raw& raw);

}  // namespace unclip::files
