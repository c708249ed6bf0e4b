#include "pipeline/stages/packed_tiles.h"

#include <algorithm>

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {

std::vector<int> tiles_in(const std::vector<Tile>& tiles, Area area) {
  std::vector<int> indices;
  for (auto tile = std::ranges::upper_bound(tiles, area.y - tile_size, {}, &Tile::y);
       tile != tiles.end() && tile->y < area.y + area.height; ++tile) {
    const Area part = overlap(*tile, area);
    if (part.width > 0 && part.height > 0) indices.push_back(static_cast<int>(tile - tiles.begin()));
  }
  return indices;
}

Buffer<float> pack_on_device(Device& device, const Brightness& brightness, const DevicePlane& readings) {
  const std::size_t values = brightness.values.size() * readings.channels;
  if (values >= readings.values.size() || footprint(values * sizeof(float)) > device.memory().available()) return {};
  Buffer<float> packed(device, values);
  launch(device, {static_cast<int>(brightness.tiles.size())},
         kernels::stages::PackTiles{.tiles = brightness.device_tiles,
                                    .place = readings.placed_at(0, 0),
                                    .plane = readings.values,
                                    .packed = packed});
  return packed;
}

PackedTiles::PackedTiles(const Brightness& brightness, HostPlane plane)
    : tiles_(brightness.tiles), plane_(plane), visited_(tiles_in(tiles_, plane.place.area)) {}

bool PackedTiles::are_smaller_than_plane() const {
  return visited_.size() * tile_size * tile_size < std::size_t{1} * plane_.place.area.width * plane_.place.area.height;
}

void PackedTiles::upload(Device& device) {
  values_ = Buffer<float>(device, visited_.size() * tile_values());
  values_.upload(by_rows([](float* in_plane, float* packed, int count) { std::copy_n(in_plane, count, packed); }));
}

void PackedTiles::download() const {
  values_.download(by_rows([](float* in_plane, float* packed, int count) { std::copy_n(packed, count, in_plane); }));
}

Pieces PackedTiles::by_rows(void (*copy_row)(float*, float*, int)) const {
  const auto copy_tile = [this, copy_row](std::size_t piece, void* packed) {
    const auto& [area, stride, channels] = plane_.place;
    const Tile tile = tiles_[visited_[piece]];
    const Area part = overlap(tile, area);
    float* const corner = plane_.values + output_offset(plane_.place, tile.x + part.x, tile.y + part.y);
    for (Offset y = 0; y < part.height; ++y)
      copy_row(corner + y * stride, static_cast<float*>(packed) + y * tile_size * channels, part.width * channels);
  };
  return {tile_values() * sizeof(float), visited_.size(), copy_tile};
}

}  // namespace unclip::pipeline
