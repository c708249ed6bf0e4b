#include "pipeline/stages/compose.h"

#include <bit>

#include "kernels/pipeline/program.h"
#include "pipeline/stages/response.h"

namespace unclip::pipeline {
namespace {

Peaks compose_tiles(Device& device, const Analysis& analysis, const Look& look, const std::vector<int>& visited,
                    Rendering rendering, bool is_packed, Buffer<float>& readings) {
  auto negated_peaks = Buffer<int>::zeros(device, 2);
  launch(device, {static_cast<int>(visited.size())},
         kernels::stages::ComposeTiles{.tiles = analysis.brightness.device_tiles,
                                       .visited = Buffer<int>::borrow(device, visited),
                                       .frame = analysis.frame,
                                       .rendering = rendering,
                                       .is_packed = is_packed,
                                       .look = look,
                                       .filter = analysis.filter,
                                       .grid = analysis.chroma.shape,
                                       .words = analysis.chroma.words,
                                       .chroma = analysis.chroma.values,
                                       .tile_brightness = analysis.brightness.values,
                                       .output = readings,
                                       .negated_peaks = negated_peaks});
  const std::vector<int> negated = negated_peaks.download();
  return {std::bit_cast<float>(-negated[0]), std::bit_cast<float>(-negated[1])};
}

}  // namespace

Peaks compose(Device& device, const Analysis& analysis, const Look& look, int x, int y, DevicePlane& readings) {
  if (analysis.rolloff) straighten(device, *analysis.rolloff, analysis.filter, x, y, readings);
  const Rendering rendering = readings.placed_at(x, y);
  return compose_tiles(device, analysis, look, tiles_in(analysis.brightness.tiles, rendering.area), rendering, false,
                       readings.values);
}

Peaks compose(Device& device, const Analysis& analysis, const Look& look, PackedTiles& tiles) {
  return compose_tiles(device, analysis, look, tiles.visited(), tiles.rendering(), true, tiles.values());
}

void draw_mask(Device& device, const Analysis& analysis, Mask kind, int x, int y, DevicePlane& mask) {
  const Rendering rendering = mask.placed_at(x, y);
  const std::vector<int> visited = tiles_in(analysis.brightness.tiles, rendering.area);
  const bool shows_certainty = kind == Mask::certainty;
  launch(
      device, {mask.height},
      kernels::stages::FillRows{.rendering = rendering, .value = shows_certainty ? 1.0F : 0.0F, .output = mask.values});
  launch(device, {static_cast<int>(visited.size())},
         kernels::stages::DrawMask{.tiles = analysis.brightness.device_tiles,
                                   .visited = Buffer<int>::borrow(device, visited),
                                   .frame = analysis.frame,
                                   .rendering = rendering,
                                   .shows_certainty = shows_certainty,
                                   .grid = analysis.chroma.shape,
                                   .words = analysis.chroma.words,
                                   .chroma = analysis.chroma.values,
                                   .tile_brightness = analysis.brightness.values,
                                   .output = mask.values});
}

}  // namespace unclip::pipeline
