#include "pipeline/stages/compose.h"

#include <algorithm>
#include <bit>

#include "kernels/pipeline/program.h"
#include "pipeline/stages/response.h"

namespace unclip::pipeline {
namespace {

// The tiles in the rows that a plane crosses.
struct Visit {
  Visit(const std::vector<Tile>& tiles, int x, int y, const DevicePlane& plane) : rendering(plane.placed_at(x, y)) {
    const auto first = std::ranges::upper_bound(tiles, y - tile_size, {}, &Tile::y);
    first_tile = static_cast<int>(first - tiles.begin());
    groups = {static_cast<int>(std::ranges::lower_bound(tiles, y + plane.height, {}, &Tile::y) - first)};
  }

  Rendering rendering;
  int first_tile;
  Groups groups;
};

}  // namespace

Peaks compose(Device& device, const Analysis& analysis, const Look& look, int x, int y, DevicePlane& readings) {
  if (analysis.rolloff) straighten(device, *analysis.rolloff, analysis.filter, x, y, readings);
  const Visit visit(analysis.brightness.tiles, x, y, readings);
  auto negated_peaks = Buffer<int>::zeros(device, 2);
  launch(device, visit.groups,
         kernels::stages::ComposeTiles{.tiles = analysis.brightness.device_tiles,
                                       .first_tile = visit.first_tile,
                                       .frame = analysis.frame,
                                       .rendering = visit.rendering,
                                       .look = look,
                                       .filter = analysis.filter,
                                       .grid = analysis.chroma.shape,
                                       .words = analysis.chroma.words,
                                       .chroma = analysis.chroma.values,
                                       .tile_brightness = analysis.brightness.values,
                                       .output = readings.values,
                                       .negated_peaks = negated_peaks});
  const std::vector<int> negated = negated_peaks.download();
  return {std::bit_cast<float>(-negated[0]), std::bit_cast<float>(-negated[1])};
}

void draw_mask(Device& device, const Analysis& analysis, Mask kind, int x, int y, DevicePlane& mask) {
  const Visit visit(analysis.brightness.tiles, x, y, mask);
  const bool shows_certainty = kind == Mask::certainty;
  launch(device, {mask.height},
         kernels::stages::FillRows{
             .rendering = visit.rendering, .value = shows_certainty ? 1.0F : 0.0F, .output = mask.values});
  launch(device, visit.groups,
         kernels::stages::DrawMask{.tiles = analysis.brightness.device_tiles,
                                   .first_tile = visit.first_tile,
                                   .frame = analysis.frame,
                                   .rendering = visit.rendering,
                                   .shows_certainty = shows_certainty,
                                   .grid = analysis.chroma.shape,
                                   .words = analysis.chroma.words,
                                   .chroma = analysis.chroma.values,
                                   .tile_brightness = analysis.brightness.values,
                                   .output = mask.values});
}

}  // namespace unclip::pipeline
