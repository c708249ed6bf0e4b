#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "kernels/runtime/buffer.h"

namespace unclip::solver {

/// Throws std::invalid_argument unless an array holds `columns` vectors of `length`.
inline void require_size(const char* what, std::size_t size, std::size_t length, int columns = 1) {
  if (columns >= 0 && size == length * columns) return;
  throw std::invalid_argument(std::string(what) + " holds " + std::to_string(size) + " values instead of " +
                              std::to_string(length) + (columns == 1 ? "" : " x " + std::to_string(columns)));
}

/// Throws std::invalid_argument if an array in host memory holds a NaN or an infinity.
void require_finite(const char* what, const auto& values) {
  const auto flaw = std::ranges::find_if(values, [](auto value) { return !std::isfinite(value); });
  if (flaw == values.end()) return;
  throw std::invalid_argument(std::string(what) + " has a value that is not finite, at index " +
                              std::to_string(flaw - values.begin()));
}

/// Has `work(buffer, its columns)` replace the vectors in `x`, of which at most `at_once` are on the device together.
template <class Scalar>
void work_in_parts(Device& device, std::span<Scalar> x, int columns, int at_once, const auto& work) {
  for (int first = 0; first < columns; first += at_once) {
    const int some = std::min(columns - first, at_once);
    const std::span<Scalar> part = x.subspan(x.size() / columns * first, x.size() / columns * some);
    Buffer<Scalar> on_device(device, part);
    work(on_device, some);
    on_device.download(part);
  }
}

inline void require_factored(bool factored) {
  if (!factored) throw std::logic_error("no matrix has been factored");
}

}  // namespace unclip::solver
