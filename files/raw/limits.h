#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

namespace unclip::files {

inline constexpr int least_side = 22, longest_side = 64000;  // pixels; LibRaw opens nothing else
inline constexpr std::size_t most_pixels = 500'000'000;      // a 100-megapixel camera's shifted frames have 406 million
inline constexpr const char* too_large =
    "the header claims more than the limit of 64,000 pixels a side and 500 million in all";

/// Of a frame that is yet to be decoded.
struct Size {
  std::size_t width = 0, height = 0;
  int channels = 1;
  bool has_floats = false;

  Size() = default;
  Size(std::size_t columns, std::size_t rows, int values_per_pixel = 1, bool floats = false)
      : width(columns), height(rows), channels(values_per_pixel), has_floats(floats) {}

  std::size_t pixels() const { return width * height; }
  std::size_t values() const { return pixels() * channels; }
};

/// May refuse a frame by throwing.
using Admission = std::function<void(const Size&)>;

// Both throw std::runtime_error with the cause.
void require_within_limits(const Size& size);
void require_readable(const std::filesystem::path& path);

}  // namespace unclip::files
