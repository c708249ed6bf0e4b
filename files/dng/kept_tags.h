#pragma once

#include "files/tiff/tags.h"

namespace unclip::files {

/// Removes the tags that an output cannot carry over as they are: those that hold offsets into the input, that
/// describe how its pixels are stored, or that the writer makes afresh from a `Raw`.
void drop_spent_tags(Metadata& metadata);

/// Adjusts the tags that are measured against white, for an output whose white is `factor` times as high.
void adjust_to_headroom(Metadata& metadata, double factor);

}  // namespace unclip::files
