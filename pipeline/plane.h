#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kernels/runtime/host_memory.h"

namespace unclip {

struct Rectangle {
  int x = 0, y = 0, width = 0, height = 0;

  bool contains(const Rectangle& other) const {
    return other.x >= x && other.y >= y && other.x + other.width <= x + width && other.y + other.height <= y + height;
  }
  bool operator==(const Rectangle&) const = default;
};

/// The top, left, bottom and right edges of `part`, as shares of the height and the width of `whole`.
inline std::vector<double> edges_within(const Rectangle& part, const Rectangle& whole) {
  const double top = part.y - whole.y, left = part.x - whole.x;
  return {top / whole.height, left / whole.width, (top + part.height) / whole.height,
          (left + part.width) / whole.width};
}

/// A grid of values, in packed rows.
template <typename T>
class Plane {
 public:
  Plane() = default;
  Plane(int width, int height, const T& value = {})
      : width_(width), height_(height), values_(static_cast<std::size_t>(width) * height, value) {}

  /// For a caller that fills in every value.
  static Plane uninitialised(int width, int height) {
    Plane plane;
    plane.width_ = width;
    plane.height_ = height;
    plane.values_.resize(static_cast<std::size_t>(width) * height);
    return plane;
  }

  int width() const { return width_; }
  int height() const { return height_; }

  T& operator()(int x, int y) { return values_[index(x, y)]; }
  const T& operator()(int x, int y) const { return values_[index(x, y)]; }

  /// The value at (x, y) when the plane is repeated without end in every direction.
  const T& tiled(int x, int y) const { return (*this)(wrap(x, width_), wrap(y, height_)); }

  std::span<T> row(int y) { return values().subspan(index(0, y), width_); }
  std::span<const T> row(int y) const { return values().subspan(index(0, y), width_); }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  bool operator==(const Plane&) const = default;

 private:
  static int wrap(int position, int period) { return (position % period + period) % period; }
  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

  int width_ = 0, height_ = 0;
  HostArray<T> values_;
};

/// The part `area` of `pattern` repeated without end. It spares a loop over photosites its divisions.
template <typename T>
Plane<T> repeat(const Plane<T>& pattern, const Rectangle& area) {
  Plane<T> repeated(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) repeated(x, y) = pattern.tiled(area.x + x, area.y + y);
  }
  return repeated;
}

}  // namespace unclip
