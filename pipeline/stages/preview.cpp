#include "pipeline/stages/preview.h"

#include <algorithm>
#include <bit>

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {
namespace {

int tiles_along(int photosites) { return (photosites + tile_size - 1) / tile_size; }

Buffer<int> number_tiles(Device& device, const Analysis& analysis) {
  const int columns = tiles_along(analysis.frame.width);
  HostVector<int> numbers(std::size_t{1} * columns * tiles_along(analysis.frame.height), -1);
  int next = 0;
  for (const auto [x, y] : analysis.brightness.tiles) numbers[y / tile_size * columns + x / tile_size] = next++;
  return {device, numbers};
}

/// A pixel's edge cuts through cells, as if their light were even. So three or more lie across it, where that can be.
int cell_side_for(float scale) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(scale / 3, 2.0F, float{tile_size}))));
}

Buffer<PreviewCell> pool_cells(Device& device, const Analysis& analysis, Reduction reduction) {
  const int side = reduction.cell_side;
  const std::size_t tiles = analysis.brightness.tiles.size();
  Buffer<PreviewCell> cells(device, tiles * (tile_size / side) * (tile_size / side));
  launch(device, {static_cast<int>(tiles)},
         kernels::stages::PoolCells{.tiles = analysis.brightness.device_tiles,
                                    .frame = analysis.frame,
                                    .reduction = reduction,
                                    .filter = analysis.filter,
                                    .grid = analysis.chroma.shape,
                                    .words = analysis.chroma.words,
                                    .chroma = analysis.chroma.values,
                                    .tile_brightness = analysis.brightness.values,
                                    .cells = cells});
  return cells;
}

}  // namespace

void Previewer::raise(Device& device, const Analysis& analysis, const GainField* gains, const Look& look, float scale,
                      int x, int y, DevicePlane& averages) {
  const int side = cell_side_for(scale);
  const Reduction reduction = {scale, side, tiles_along(analysis.frame.width), analysis.rolloff.has_value(),
                               is_full_colour_};
  if (tile_numbers_.size() == 0) tile_numbers_ = number_tiles(device, analysis);
  if (!cells_.contains(side)) cells_.emplace(side, pool_cells(device, analysis, reduction));
  const Buffer<float> no_gains;
  launch(device, {averages.height},
         kernels::stages::RaisePreview{.frame = analysis.frame,
                                       .rendering = averages.placed_at(x, y),
                                       .look = look,
                                       .reduction = reduction,
                                       .response = analysis.rolloff.value_or(Response{}),
                                       .filter = analysis.filter,
                                       .gain_grid = gains != nullptr ? gains->grid() : GainGrid{},
                                       .gains = gains != nullptr ? gains->gains() : no_gains,
                                       .tile_numbers = tile_numbers_,
                                       .cells = cells_.at(side),
                                       .output = averages.values});
}

}  // namespace unclip::pipeline
