#pragma once

#include "pipeline/analysis.h"

namespace unclip::pipeline {

/// The highest value to which a photosite was raised, or 0; and what that would be without the ceiling.
struct Peaks {
  float rebuilt = 0, uncompressed = 0;
};

/// Rebuilds the clipped photosites of `readings` in place. Its first photosite is (x, y) of the analysed frame.
Peaks compose(Device& device, const Analysis& analysis, const Look& look, int x, int y, DevicePlane& readings);

/// Writes how many channels are clipped at each photosite into a plane of zeros, which lies likewise.
void draw_mask(Device& device, const Analysis& analysis, int x, int y, DevicePlane& mask);

}  // namespace unclip::pipeline
