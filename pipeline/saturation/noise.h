#pragma once

#include "pipeline/saturation/patches.h"

namespace unclip::pipeline {

/// The photosites of 2 × 2 patches. Each array has an element for each channel.
struct Probe {
  /// Measures the probe whose first patch is at `corner`.
  Probe(const Readings& readings, PatchPlace corner);

  PatchPlace place;
  std::array<float, 4> mean;      ///< in counts above black
  std::array<float, 4> variance;  ///< about the plane that fits best, so that a gradient is no noise
};

/// The shot noise of a frame, whose variance is in proportion to the light. It is measured in the darker part of the
/// frame, where nothing is saturated, and errs on the low side, since texture looks like noise.
class NoiseModel {
 public:
  explicit NoiseModel(const Patches& patches);

  /// An even sample of the whole frame.
  const std::vector<Probe>& probes() const { return probes_; }

  /// What a photosite that still responds to light should show, `light` counts above black.
  float expected_variance(float light) const;

  /// Whether a channel has less than `share` of the expected variance, and this is not because all is smooth there, as
  /// on a denoised wall.
  bool has_lost_noise(const Probe& probe, int channel, float share) const;

 private:
  std::vector<Probe> probes_;
  float variance_per_count_ = -1;  // negative when the frame does not show it
};

/// The value under which `share` of them lie. Reorders `values`, of which there must be some.
float quantile_of(std::vector<float>& values, float share);

}  // namespace unclip::pipeline
