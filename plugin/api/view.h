// A host's view of its pixels, and their way to a device and back.
#pragma once

#include <string>

#include "pipeline/mosaic.h"
#include "plugin/include/unclip.h"

namespace unclip::plugin {

/// `Value` is float, or std::uint16_t for counts.
template <class Value>
struct ViewOf {
  Value* values;        ///< in the host's memory, or else null
  void* cl_memory;      ///< or else null
  int column, row;      ///< of its first photosite in either
  pipeline::Area area;  ///< on the sensor
  std::size_t stride;   ///< in values
  int channels;

  std::size_t row_values() const { return std::size_t{1} * area.width * channels; }
  Value* host_row(int y) const {
    return values + (std::size_t{1} * row + y) * stride + std::size_t{1} * column * channels;
  }
  bool covers(pipeline::Area inner) const {
    return inner.x >= area.x && inner.y >= area.y && inner.x + inner.width <= area.x + area.width &&
           inner.y + inner.height <= area.y + area.height;
  }
  /// `inner` lies on the sensor, and is covered.
  ViewOf part(pipeline::Area inner) const {
    return {values, cl_memory, column + (inner.x - area.x), row + (inner.y - area.y), inner, stride, channels};
  }
  ForeignPixels foreign_pixels() const {
    const auto wide = [](int value) { return static_cast<std::size_t>(value); };
    return {cl_memory,         wide(column),   wide(row), wide(area.width),
            wide(area.height), wide(channels), stride,    sizeof(Value)};
  }
};
using View = ViewOf<float>;

/// Both throw std::invalid_argument. The first asks for no pixels.
template <class Value = float>
ViewOf<Value> read_shape(const unclip_view* view, const std::string& name);
template <class Value = float>
ViewOf<Value> read_view(const unclip_view* view, const std::string& name);

/// Both have packed rows.
template <class Value>
Buffer<Value> copy_values(Device& device, const ViewOf<Value>& view);
pipeline::DevicePlane copy_plane(Device& device, const View& view);

/// The same, but the CPU works on the pixels where they are.
pipeline::DevicePlane borrow_plane(Device& device, const View& view);

/// Returns once `view` holds the plane, which has packed rows.
void store_plane(Device& device, const pipeline::DevicePlane& plane, const View& view);

}  // namespace unclip::plugin
