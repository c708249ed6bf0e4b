#pragma once

#include "pipeline/mosaic.h"

namespace unclip::pipeline {

/// The factors by which a host has multiplied a frame's readings, and with them its clip levels.
class GainField {
 public:
  /// `grid` has packed rows, and is stretched over a frame of that size. Throws std::invalid_argument for a gain that
  /// is far from 1.
  GainField(Device& device, DevicePlane grid, const Sensor& sensor, int width, int height);

  const GainGrid& grid() const { return grid_; }
  const Buffer<float>& gains() const { return gains_; }

  /// The readings as the sensor gave them. The first is (x, y) of the frame.
  DevicePlane remove(int x, int y, const DevicePlane& readings) const;

  /// Takes over into `readings` whatever has been raised in `plain`, which `remove` made of them.
  void restore(int x, int y, const DevicePlane& plain, DevicePlane& readings) const;

 private:
  Device* device_;
  GainGrid grid_;
  Buffer<float> gains_;
  Buffer<int> filter_;
};

}  // namespace unclip::pipeline
