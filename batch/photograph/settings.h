#pragma once

#include <optional>

#include "files/colour.h"
#include "plugin/include/unclip.h"

namespace unclip::batch {

/// How to reconstruct.
struct Settings {
  std::optional<files::Rgb> clip_levels{};  ///< in the file's own numbers; found from the data unless given
  float clip_threshold = 1;
  bool keeps_rolloff = false;
  unclip_solver solver = UNCLIP_SOLVER_AUTO;
  float strength = 1, flat_colour = 0, grain = 0;
};

}  // namespace unclip::batch
