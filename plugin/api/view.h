// A host's view of its pixels, and their way to a device and back.
#pragma once

#include <string>

#include "pipeline/mosaic.h"
#include "plugin/include/unclip.h"

namespace unclip::plugin {

struct View {
  float* values;        ///< in the host's memory, or else null
  void* cl_memory;      ///< or else null
  int column, row;      ///< of its first photosite in either
  pipeline::Area area;  ///< on the sensor
  std::size_t stride;   ///< in floats
  int channels;

  std::size_t row_floats() const { return std::size_t{1} * area.width * channels; }
  float* host_row(int y) const {
    return values + (std::size_t{1} * row + y) * stride + std::size_t{1} * column * channels;
  }
  bool covers(pipeline::Area inner) const;
  /// `inner` lies on the sensor, and is covered.
  View part(pipeline::Area inner) const;
};

/// Both throw std::invalid_argument. The first asks for no pixels.
View read_shape(const unclip_view* view, const std::string& name);
View read_view(const unclip_view* view, const std::string& name);

/// With packed rows.
pipeline::DevicePlane copy_plane(Device& device, const View& view);

/// The same, but the CPU works on the pixels where they are.
pipeline::DevicePlane borrow_plane(Device& device, const View& view);

/// Returns once `view` holds the plane, which has packed rows.
void store_plane(Device& device, const pipeline::DevicePlane& plane, const View& view);

}  // namespace unclip::plugin
