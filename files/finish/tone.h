#pragma once

#include "files/pictures/picture.h"
#include "files/raw/raw.h"
#include "kernels/finish/types.h"

namespace unclip::files {

using finishing::Tone;

enum class ToneMode {
  automatic,  ///< as bright as the camera's preview, with the pull that this frame needs
  fixed,      ///< the same for every frame
  plain       ///< no gain, no contrast and no pull
};

/// What the user may ask of a developed picture.
struct Look {
  float exposure = 0;  ///< in stops
  ToneMode mode = ToneMode::automatic;
  float highlights = 1;  ///< how far they are pulled down
};

/// `overview` is a thumbnail of the rebuilt photograph, in linear sRGB.
Tone choose_tone(const Raw& raw, const Light& overview, const Look& look = {});

/// The highest channel that more than glints reach.
float peak_of(const Light& overview);

/// A longer side of `overview` that is enough for both.
inline constexpr int overview_side = 256;

}  // namespace unclip::files
