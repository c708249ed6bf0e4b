#pragma once

#include "batch/options/options.h"
#include "batch/photograph/library.h"
#include "batch/report/result.h"

namespace unclip::batch {

struct Rebuilt {
  files::Mosaic mosaic;
  Plane<float> clipped_channels{};  ///< how many around each photosite; empty unless asked for
};

/// Rebuilds the highlights so that they fit `format`, and notes in `result` what it found and how they fit. `readings`
/// is the photograph's mosaic.
Rebuilt rebuild(const library::Device& device, const files::Photograph& photograph, files::Mosaic readings,
                const Settings& settings, const Format& format, bool wants_mask, int threads, Result& result);

/// The same from an analysis that is at hand.
Rebuilt rebuild(const library::Analysis& analysis, const files::Photograph& photograph, files::Mosaic readings,
                const Settings& settings, const Format& format, bool wants_mask, int threads, Result& result);

}  // namespace unclip::batch
