// The way of a host's pixels to a device with memory of its own and back, for just the tiles that rendering changes.
#pragma once

#include <vector>

#include "pipeline/stages/guide.h"

namespace unclip::pipeline {

/// Where in `tiles` those stand that reach into `area`.
std::vector<int> tiles_in(const std::vector<Tile>& tiles, Area area);

/// What PackedTiles would upload of the whole analysed frame, from `readings` on the device. It is empty where memory
/// is short, or the tiles are no smaller than the frame.
Buffer<float> pack_on_device(Device& device, const Brightness& brightness, const DevicePlane& readings);

/// A rectangle of the analysed frame, in the host's memory.
struct HostPlane {
  float* values;
  Rendering place;
};

/// The parts of a plane that lie in the tiles with a clipped photosite, each in the corner of a tile's room.
class PackedTiles {
 public:
  /// The plane's values and `brightness` must outlive it.
  PackedTiles(const Brightness& brightness, HostPlane plane);

  /// They are not where the plane is tiny, or clipped all over.
  bool are_smaller_than_plane() const;

  void upload(Device& device);
  /// In place of that, for the whole frame, from `pack_on_device`.
  void copy(const Buffer<float>& packed) { values_ = packed.clone(); }
  void download() const;

  const std::vector<int>& visited() const { return visited_; }
  Rendering rendering() const { return {plane_.place.area, tile_size * plane_.place.channels, plane_.place.channels}; }
  Buffer<float>& values() { return values_; }

 private:
  std::size_t tile_values() const { return std::size_t{1} * tile_size * rendering().stride; }
  Pieces by_rows(void (*copy_row)(float* in_plane, float* packed, int count)) const;

  const std::vector<Tile>& tiles_;
  HostPlane plane_;
  std::vector<int> visited_;
  Buffer<float> values_;
};

}  // namespace unclip::pipeline
