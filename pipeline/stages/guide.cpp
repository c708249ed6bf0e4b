#include "pipeline/stages/guide.h"

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {

Brightness guide_brightness(Device& device, const DeviceMosaic& mosaic, const ClipMap& clipped, const Field& chroma,
                            const Field& dome) {
  Brightness brightness;
  brightness.tiles = tiles_under(clipped.touched, dome_pitch);
  brightness.device_tiles = Buffer<Tile>(device, brightness.tiles);
  brightness.values = Buffer<int>(device, brightness.tiles.size() * tile_size * tile_size);
  launch(device, {static_cast<int>(brightness.tiles.size())},
         kernels::stages::GuideBrightness{.tiles = brightness.device_tiles,
                                          .frame = mosaic.frame,
                                          .mosaic = mosaic.readings(),
                                          .filter = mosaic.filter,
                                          .chroma_grid = chroma.shape,
                                          .chroma_words = chroma.words,
                                          .chroma = chroma.values,
                                          .dome_grid = dome.shape,
                                          .dome_words = dome.words,
                                          .dome = dome.values,
                                          .tile_brightness = brightness.values});
  return brightness;
}

}  // namespace unclip::pipeline
