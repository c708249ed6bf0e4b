#pragma once

#include "pipeline/saturation/histogram.h"
#include "pipeline/saturation/noise.h"
#include "pipeline/saturation/saturation.h"

namespace unclip::pipeline {

/// Decides which of the spikes and heaps at the tops of the histograms are flat plateaus. Of the two greens, the lower
/// one counts.
Plateaus find_plateaus(const Patches& patches, const NoiseModel& noise, const Histograms& histograms);

}  // namespace unclip::pipeline
