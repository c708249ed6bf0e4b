#pragma once

#include <array>

#include "pipeline/grid/node_mask.h"
#include "pipeline/mosaic.h"

namespace unclip::pipeline {

/// Where a frame is clipped, with one bit for each place of the dome's grid. This is all that the host learns of it.
struct ClipMap {
  NodeMask touched;              ///< some photosite is clipped
  NodeMask cores;                ///< one of every colour is
  std::array<double, 3> shares;  ///< of each colour's photosites

  bool empty() const { return shares == std::array<double, 3>{}; }
};

/// Throws std::invalid_argument for a frame that holds NaN.
ClipMap find_clipped(Device& device, const DeviceMosaic& mosaic);

}  // namespace unclip::pipeline
