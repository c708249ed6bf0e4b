#include "pipeline/stages/guide.h"

#include "kernels/pipeline/program.h"

namespace unclip {

Levels guide_levels(Device& device, const DeviceMosaic& mosaic, const ClipMap& clipped, const Field& chroma,
                    const Field& dome) {
  Levels levels;
  levels.tiles = tiles_under(clipped.touched, dome_pitch);
  levels.device_tiles = Buffer<Tile>(device, levels.tiles);
  levels.values = Buffer<int>(device, levels.tiles.size() * tile_size * tile_size);
  launch(device, KERNEL_OF(kernels::stages, guide_levels), {static_cast<int>(levels.tiles.size())}, levels.device_tiles,
         mosaic.frame, mosaic.readings(), mosaic.filter, chroma.shape, chroma.words, chroma.values, dome.shape,
         dome.words, dome.values, levels.values);
  return levels;
}

}  // namespace unclip
