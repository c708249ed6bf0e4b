#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>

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

inline void require_factored(bool factored) {
  if (!factored) throw std::logic_error("no matrix has been factored");
}

}  // namespace unclip::solver
