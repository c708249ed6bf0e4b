#include "plugin/api/view.h"

#include <algorithm>
#include <cstdint>

#include "plugin/api/arguments.h"

namespace unclip::plugin {
namespace {

// So that no index overflows.
constexpr int longest_side = 1 << 20, farthest_origin = 1 << 30;
constexpr std::int64_t most_photosites = std::int64_t{1} << 31;

template <class Value>
Rows rows_of(const ViewOf<Value>& view) {
  return {view.row_values() * sizeof(Value), static_cast<std::size_t>(view.area.height), view.stride * sizeof(Value)};
}

}  // namespace

template <class Value>
ViewOf<Value> read_shape(const unclip_view* view, const std::string& name) {
  const auto& [size, data, x, y, width, height, row_bytes, given_channels, cl_memory, column, row] = sized(view, name);
  require(std::min(width, height) > 0, name + " is empty");
  require(std::max(width, height) <= longest_side && std::int64_t{width} * height <= most_photosites,
          name + " is larger than 2^20 photosites a side or 2^31 in all");
  require(std::min(x, y) > -farthest_origin && std::max(x, y) < farthest_origin,
          name + " lies too far from the origin");
  require(std::min(column, row) >= 0 && std::max(column, row) <= longest_side,
          name + "->column or row is outside 0 to 2^20");
  const int channels = given_channels ? given_channels : 1;
  require(channels == 1 || channels == 3 || channels == 4, name + "->channels is not 1, 3 or 4");
  const std::size_t least = std::size_t{1} * (column + width) * channels,
                    stride = row_bytes ? row_bytes / sizeof(Value) : least;
  require(row_bytes % sizeof(Value) == 0 && reinterpret_cast<std::uintptr_t>(data) % alignof(Value) == 0,
          name + " is not aligned for its values");
  require(stride >= least && stride <= INT32_MAX, name + "->row_bytes does not suit its width");
  return {static_cast<Value*>(data), cl_memory, column, row, {x, y, width, height}, stride, channels};
}

template <class Value>
ViewOf<Value> read_view(const unclip_view* view, const std::string& name) {
  const ViewOf<Value> result = read_shape<Value>(view, name);
  require(result.values || result.cl_memory, name + "->data is NULL");
  require(!result.values || !result.cl_memory, name + " has both data and cl_memory");
  return result;
}

template View read_shape(const unclip_view*, const std::string&);
template View read_view(const unclip_view*, const std::string&);
template ViewOf<std::uint16_t> read_view(const unclip_view*, const std::string&);

template <class Value>
Buffer<Value> copy_values(Device& device, const ViewOf<Value>& view) {
  Buffer<Value> packed(device, view.row_values() * view.area.height);
  view.values ? packed.upload(view.host_row(0), rows_of(view)) : packed.import_pixels(view.foreign_pixels());
  return packed;
}

template Buffer<float> copy_values(Device&, const View&);
template Buffer<std::uint16_t> copy_values(Device&, const ViewOf<std::uint16_t>&);

pipeline::DevicePlane copy_plane(Device& device, const View& view) {
  return {copy_values(device, view), view.area.width, view.area.height, static_cast<int>(view.row_values()),
          view.channels};
}

pipeline::DevicePlane borrow_plane(Device& device, const View& view) {
  if (!device.shares_host_memory() || !view.values) return copy_plane(device, view);
  const auto [x, y, width, height] = view.area;
  return {Buffer<float>::borrow(device, {view.host_row(0), view.host_row(height - 1) + view.row_values()}), width,
          height, static_cast<int>(view.stride), view.channels};
}

void store_plane(Device& device, const pipeline::DevicePlane& plane, const View& view) {
  if (view.values) return plane.values.download(view.host_row(0), rows_of(view));
  plane.values.export_pixels(view.foreign_pixels());
  device.finish();
}

}  // namespace unclip::plugin
