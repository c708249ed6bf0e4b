#pragma once

#include "pipeline/saturation/patches.h"
#include "pipeline/saturation/saturation.h"

namespace unclip::pipeline {

/// Overloaded photosites of some sensors read nearly black, which leaves a round spot in the middle of the sun. A spot
/// whose edge is sharper than a lens can draw is added to the deep holes. One with a soft edge may be a balloon or a
/// bird, and is only counted. A colour without a plateau has a clip level that nothing reaches.
void find_black_suns(const Patches& patches, const std::array<int, 3>& clip_levels, Holes& holes);

}  // namespace unclip::pipeline
