#include "pipeline/mosaic.h"

#include <algorithm>

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {
namespace {

int period_of(const FilterArray& filter) {
  for (int i = 0; i < filter_period * filter_period; ++i) {
    if (filter[i / filter_period][i % filter_period] != filter[i / filter_period % 2][i % 2]) return filter_period;
  }
  return 2;
}

}  // namespace

Frame describe_frame(const Sensor& sensor, int width, int height, int stride) {
  const auto& [x, y, filter, clip, neutral] = sensor;
  const float lowest = std::min({clip[0] / neutral[0], clip[1] / neutral[1], clip[2] / neutral[2]});
  const auto gain = [&](int colour) { return 1 / (sensor.neutral[colour] * lowest); };
  return {x, y, width, height, stride, {clip[0], clip[1], clip[2]}, {gain(0), gain(1), gain(2)}, 0, period_of(filter)};
}

DevicePlane new_plane(Device& device, int width, int height, int channels) {
  return {Buffer<float>(device, std::size_t{1} * width * channels * height), width, height, width * channels, channels};
}

DevicePlane subtract_black(Device& device, const Buffer<std::uint16_t>& counts, int height, const DevicePlane& black) {
  const int row_values = static_cast<int>(counts.size() / height);
  DevicePlane readings = new_plane(device, row_values / black.channels, height, black.channels);
  launch(device, {height},
         kernels::stages::SubtractBlack{.width = row_values,
                                        .counts = counts,
                                        .black_width = black.stride,
                                        .black_height = black.height,
                                        .black = black.values,
                                        .readings = readings.values});
  return readings;
}

std::vector<int> filter_table(const FilterArray& filter) {
  std::vector<int> table;
  for (int y = 0; y < filter_rows; ++y) {
    for (int x = 0; x < filter_row; ++x) table.push_back(filter[y % filter_period][x % filter_period]);
  }
  return table;
}

DeviceMosaic::DeviceMosaic(Device& device, const Sensor& sensor, const DevicePlane& plane)
    : original(plane),
      pattern(sensor.filter),
      frame(describe_frame(sensor, plane.width, plane.height, plane.stride)),
      filter(device, filter_table(sensor.filter)) {}

void DeviceMosaic::sample_pixels(Device& device) {
  corrected = Buffer<float>(device, std::size_t{1} * frame.width * frame.height);
  launch(device, {frame.height},
         kernels::stages::SampleRows{.frame = frame,
                                     .channels = original.channels,
                                     .pixels = original.values,
                                     .filter = filter,
                                     .mosaic = corrected});
  frame.stride = frame.width;
}

}  // namespace unclip::pipeline
