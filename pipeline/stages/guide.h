#pragma once

#include "pipeline/grid/node_grid.h"
#include "pipeline/stages/clipping.h"

namespace unclip::pipeline {

/// The brightness at every photosite of the tiles that hold a clipped one.
struct Brightness {
  std::vector<Tile> tiles;  ///< by rows
  Buffer<Tile> device_tiles;
  Buffer<int> values;  ///< tile after tile; each is a Photosite of window.cl
};

/// The guided Laplacians: detail from the surviving channels, joined to the dome where none survived.
Brightness guide_brightness(Device& device, const DeviceMosaic& mosaic, const ClipMap& clipped, const Field& chroma,
                            const Field& dome);

}  // namespace unclip::pipeline
