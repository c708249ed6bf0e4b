#include "pipeline/grid/node_grid.h"

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {

NodeGrid::NodeGrid(const NodeMask& mask)
    : shape{mask.columns(), mask.rows(), mask.words_per_row(), 0}, words(mask.words().size()), row_starts{0} {
  for (int y = 0, word = 0; y < shape.rows; ++y) {
    for (int left = 0; left < shape.columns; left += 32, ++word) {
      std::uint32_t bits = mask.words()[word];
      words[word] = {bits, shape.count};
      while (bits != 0) {
        const int skipped = std::countr_zero(bits), length = std::countr_one(bits >> skipped), x = left + skipped;
        if (runs.empty() || runs.back().y != y || runs.back().end() != x) runs.push_back({x, y, 0, shape.count});
        runs.back().length += length;
        shape.count += length;
        bits &= bits + (1U << skipped);  // the carry clears the lowest run of ones
      }
    }
    row_starts.push_back(static_cast<int>(runs.size()));
  }
}

HostArray<Node> NodeGrid::nodes() const {
  HostArray<Node> list(shape.count);
  for (const Run& run : runs) {
    for (int i = 0; i < run.length; ++i) list[run.first + i] = {run.x + i, run.y};
  }
  return list;
}

std::span<const Run> NodeGrid::row(int y) const {
  if (y < 0 || y >= shape.rows) return {};
  return {runs.begin() + row_starts[y], runs.begin() + row_starts[y + 1]};
}

DeviceGrid::DeviceGrid(Device& on, const NodeGrid& grid)
    : device(on), host(grid), shape(grid.shape), words(device, grid.words), nodes(device, shape.count) {
  launch(device, items(static_cast<int>(words.size())),
         kernels::stages::ListNodes{.grid = shape, .words = words, .nodes = nodes});
}

std::vector<Tile> tiles_under(const NodeMask& mask, int pitch) {
  std::vector<Tile> tiles;
  mask.coarsened(tile_size / pitch).for_each([&](int x, int y) { tiles.push_back({x * tile_size, y * tile_size}); });
  return tiles;
}

}  // namespace unclip::pipeline
