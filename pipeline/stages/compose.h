#pragma once

#include "pipeline/analysis.h"
#include "pipeline/stages/packed_tiles.h"

namespace unclip::pipeline {

/// The highest value to which a photosite was raised, or 0; and what that would be without the ceiling.
struct Peaks {
  float rebuilt = 0, uncompressed = 0;
};

/// Rebuilds the clipped photosites of `readings` in place. Its first photosite is (x, y) of the analysed frame.
Peaks compose(Device& device, const Analysis& analysis, const Look& look, int x, int y, DevicePlane& readings);

/// The same for tiles that have been uploaded. It undoes no roll-off, which reaches beyond them.
Peaks compose(Device& device, const Analysis& analysis, const Look& look, PackedTiles& tiles);

enum class Mask {
  clipped_channels,  ///< how many colours are clipped around each photosite
  certainty          ///< 1 where none is, and elsewhere the chance that the rebuilt light is right
};

/// Fills a plane of one channel, which lies likewise.
void draw_mask(Device& device, const Analysis& analysis, Mask kind, int x, int y, DevicePlane& mask);

}  // namespace unclip::pipeline
