#pragma once

#include "files/sidecars/labels.h"

namespace unclip::files {

/// How an editor is to open a DNG.
struct Opening {
  float stops = 0;          ///< that give the original's midtones back
  float peak = 0;           ///< of the rebuilt highlights after that, over the editor's white; 0 when none are rebuilt
  float exposure_bias = 0;  ///< the stops that the photographer dialled in
  bool has_floats = false;
  bool had_preview = false;  ///< whether the original has one
  Labels labels{};
};

}  // namespace unclip::files
