#pragma once

#include "kernels/runtime/buffer.h"
#include "solver/pattern.h"

namespace unclip {

/// A square Pattern whose arrays are on a device already. It refers to them, and does not own them.
struct DevicePattern {
  const Buffer<int>& starts;
  const Buffer<int>& indices;
};

namespace solver {

/// For a pattern that a kernel has found wanting: downloads it, so that the host's `check` throws and names the row.
[[noreturn]] inline void refuse(const DevicePattern& pattern, void (*check)(const Pattern&, int threads)) {
  const std::vector<int> starts = pattern.starts.download(), indices = pattern.indices.download();
  const int rows = static_cast<int>(starts.size()) - 1;
  check({rows, rows, starts, indices}, 1);
  throw std::invalid_argument("the matrix is malformed");
}

/// Gives `analyse` the pattern on the device, which checks the rest of it.
auto with_square_pattern(Device& device, const Pattern& pattern, const auto& analyse) {
  if (pattern.rows != pattern.columns || std::ssize(pattern.starts) - 1 != pattern.rows) {
    require_valid(pattern, device.threads());
    throw std::invalid_argument("the matrix is not square");
  }
  return analyse({Buffer<int>::borrow(device, pattern.starts), Buffer<int>::borrow(device, pattern.indices)});
}

}  // namespace solver

}  // namespace unclip
