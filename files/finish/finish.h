#pragma once

#include "files/finish/tone.h"
#include "kernels/runtime/device.h"

namespace unclip::files {

struct Finished {
  Picture picture;
  Picture gain_map{};  ///< from that to the picture for an HDR screen, as kernels/finish/tone.h encodes it; or empty
};

enum class Range { standard, high };

/// Fits scene-linear light under a screen's white: pulls the highlights down without their texture, and then applies
/// the curve. For a part of a picture, `whole_side` is the longer side of the whole, which sets the size of the filter.
Finished finish(Device& device, const Light& light, const Tone& tone, const ColourSpace& space, Range range,
                int whole_side = 0);

/// The same on the CPU, for sRGB.
Picture finish(const Light& light, const Tone& tone, int threads, int whole_side = 0);

}  // namespace unclip::files
