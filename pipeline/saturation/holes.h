#pragma once

#include "pipeline/saturation/patches.h"
#include "pipeline/saturation/saturation.h"

namespace unclip::pipeline {

enum class Depths { all, deep_alone };

/// The photosites that are saturated though they read under their clip level. Left alone, each would be a dark speck in
/// a rebuilt highlight.
Holes find_holes(const Patches& patches, const Plateaus& plateaus, Depths depths);

}  // namespace unclip::pipeline
