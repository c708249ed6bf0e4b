// What the picture says about a range of counts at the top of a channel's histogram. A plateau has lost its shot noise,
// or stays put while another colour goes on rising. A wall does neither.
#pragma once

#include <optional>

#include "pipeline/saturation/noise.h"

namespace unclip::pipeline {

/// The patches whose mean in one channel lies from `low` to `high`, and whose least count is under `under`.
struct Band {
  int channel;
  int low, high;
  int under = UINT16_MAX + 1;

  bool holds(const Patch& patch) const {
    return patch[channel].mean >= low && patch[channel].mean <= high && patch[channel].least < under;
  }
};

/// Whether most probes within the band have less than `share` of the expected variance. Nothing when too few fit in it.
std::optional<bool> has_lost_noise(const Patches& patches, const NoiseModel& noise, const Band& band, float share);

/// Whether some adjoining patches of the band show another colour rising gradually, and far more than this one drifts.
bool stays_put(const Patches& patches, const Band& band);

/// Whether whole patches are clearly brighter than `count`, which then is no limit of the sensor.
bool is_surpassed(const Patches& patches, int channel, int count);

/// A sensor that only approaches saturation makes no heap, but it squeezes its noise as much as its response. This is
/// the count from which that noise is all but gone, if it is.
std::optional<int> squeezed_from(const Patches& patches, const NoiseModel& noise, int channel, int top);

}  // namespace unclip::pipeline
