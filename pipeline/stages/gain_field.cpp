#include "pipeline/stages/gain_field.h"

#include <algorithm>

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {
namespace {

float grid_step(int nodes, int photosites) {
  return static_cast<float>(nodes - 1) / static_cast<float>(std::max(photosites - 1, 1));
}

}  // namespace

GainField::GainField(Device& device, DevicePlane grid, const Sensor& sensor, int width, int height)
    : device_(&device),
      grid_{grid.width, grid.height, grid.channels, grid_step(grid.width, width), grid_step(grid.height, height)},
      gains_(std::move(grid.values)),
      filter_(device, filter_table(sensor.filter)) {
  auto wrong = Buffer<int>::zeros(device, 1);
  launch(device, {grid_.height}, kernels::stages::CountWrongGains{.grid = grid_, .gains = gains_, .count = wrong});
  if (wrong.download().front() > 0) throw std::invalid_argument("the gain map holds a value outside 0.001 to 1000");
}

DevicePlane GainField::remove(int x, int y, const DevicePlane& readings) const {
  DevicePlane plain = new_plane(*device_, readings.width, readings.height, readings.channels);
  launch(*device_, {readings.height},
         kernels::stages::RemoveGain{.grid = grid_,
                                     .gains = gains_,
                                     .filter = filter_,
                                     .rendering = readings.placed_at(x, y),
                                     .readings = readings.values,
                                     .plain = plain.values});
  return plain;
}

void GainField::restore(int x, int y, const DevicePlane& plain, DevicePlane& readings) const {
  launch(*device_, {readings.height},
         kernels::stages::RestoreGain{.grid = grid_,
                                      .gains = gains_,
                                      .filter = filter_,
                                      .rendering = readings.placed_at(x, y),
                                      .plain = plain.values,
                                      .readings = readings.values});
}

}  // namespace unclip::pipeline
