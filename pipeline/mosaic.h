#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/pipeline/types.h"
#include "kernels/runtime/buffer.h"

namespace unclip::pipeline {

/// The colour (0 red, 1 green, 2 blue) of the photosite at [y % 6][x % 6] of a frame.
using FilterArray = std::array<std::array<std::uint8_t, filter_period>, filter_period>;

struct Sensor {
  int x, y;  ///< where the frame lies on it
  FilterArray filter;
  std::array<float, 3> clip;     ///< a photosite is clipped from this value up
  std::array<float, 3> neutral;  ///< the proportions in which grey reads
};

/// Rows of floats in a device's memory.
struct DevicePlane {
  Buffer<float> values;
  int width, height, stride;
  int channels;  ///< floats for each pixel: 1 in a mosaic, else red, green, blue and perhaps alpha

  /// With its first photosite at (x, y) of a frame.
  Rendering placed_at(int x, int y) const { return {{x, y, width, height}, stride, channels}; }
};

/// Uninitialised, with packed rows.
DevicePlane new_plane(Device& device, int width, int height, int channels);

/// `counts` has `height` packed rows, and the channels of `black`, which repeats from their first photosite on.
DevicePlane subtract_black(Device& device, const Buffer<std::uint16_t>& counts, int height, const DevicePlane& black);

/// Its noise is not yet known.
Frame describe_frame(const Sensor& sensor, int width, int height, int stride);

/// The table that frame.h describes.
std::vector<int> filter_table(const FilterArray& filter);

/// A raw frame, as the stages see it. Of a frame in full colour they see what its filter array would let through.
struct DeviceMosaic {
  DeviceMosaic(Device& device, const Sensor& sensor, const DevicePlane& plane);

  /// Makes the mosaic of a frame in full colour.
  void sample_pixels(Device& device);

  bool is_bayer() const { return frame.period == 2; }
  const Buffer<float>& readings() const { return corrected.size() ? corrected : original.values; }

  const DevicePlane& original;
  Buffer<float> corrected;  ///< empty for a mosaic that does not roll off
  FilterArray pattern;
  Frame frame;
  Buffer<int> filter;
};

}  // namespace unclip::pipeline
