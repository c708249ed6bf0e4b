#pragma once

#include <array>

#include "kernels/pipeline/types.h"

namespace unclip::pipeline {

/// What the whole frame leads one to expect of its clipped regions.
struct Outlook {
  std::array<float, palette_size> palette;  ///< the tint of the light at each warmth, as survey.h lays it out
  float usual_tint;                         ///< of the light, where its warmth is not known
  float swell;                              ///< from 0, when all is flat just under saturation, to 1
  float blown;                              ///< from 0 to 1, when most of the frame is core
};

Outlook outlook_of(const Survey& survey);

}  // namespace unclip::pipeline
