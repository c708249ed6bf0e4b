// Some cameras correct the shading of their lens before they store the counts, and so multiply the plateau into a bowl.
// The saturation of some sensors drifts across the frame by itself.
#pragma once

#include "pipeline/saturation/histogram.h"
#include "pipeline/saturation/noise.h"
#include "pipeline/saturation/saturation.h"

namespace unclip::pipeline {

/// A smooth surface that many probes lie on and none lies above, if one bends enough to matter; otherwise an empty
/// grid. It is a proposal: the frame must still show a plateau once that surface is divided out.
Shading propose_shading(const Patches& patches, const NoiseModel& noise, const Histograms& histograms);

/// The gain of one photosite.
float gain_at(const Shading& shading, const Readings& readings, int x, int y);

Plane<std::uint16_t> without_shading(const Readings& readings, const Shading& shading, int threads);

}  // namespace unclip::pipeline
