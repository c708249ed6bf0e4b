#include "files/raw/difference.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace unclip::files {
namespace {

constexpr float relative_tolerance = 0.001F;
constexpr float absolute_tolerance = 1;  // counts

float distance(float reference, float other) {
  const float difference = std::abs(other - reference);
  return std::isfinite(difference) ? difference : std::numeric_limits<float>::infinity();
}

float tolerance(float reference) {
  return absolute_tolerance + (std::isfinite(reference) ? relative_tolerance * std::abs(reference) : 0);
}

}  // namespace

Difference measure_difference(const Mosaic& reference, const Mosaic& other) {
  Difference difference;
  const auto expected = reference.values(), found = other.values();
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const float apart = distance(expected[i], found[i]);
    difference.largest = std::max(difference.largest, apart);
    difference.mean += apart;
    difference.beyond_tolerance += apart > tolerance(expected[i]);
  }
  difference.mean /= static_cast<double>(expected.size());
  return difference;
}

Picture draw_difference(const Mosaic& reference, const Mosaic& other, int channels, int block) {
  Plane<float> worst(reference.width() / channels / block, reference.height() / block);
  for (int y = 0; y < worst.height() * block; ++y) {
    for (int x = 0; x < worst.width() * block * channels; ++x) {
      float& share = worst(x / (block * channels), y / block);
      share = std::max(share, distance(reference(x, y), other(x, y)) / tolerance(reference(x, y)));
    }
  }
  Picture picture(worst.width(), worst.height());
  std::ranges::transform(worst.values(), picture.values().begin(), [](float share) {
    if (share > 1) return Pixel{255, 0, 0};
    // The fourth root shows even rounding errors, which are a ten-thousandth of the tolerance.
    const auto grey = static_cast<std::uint8_t>(255 * std::sqrt(std::sqrt(share)));
    return Pixel{grey, grey, grey};
  });
  return picture;
}

Fidelity measure_fidelity(const Raw& raw, const Mosaic& rebuilt, const Mosaic& truth) {
  const Mosaic readings = subtract_black(raw);
  Fidelity fidelity;
  std::int64_t clipped = 0;
  for (int y = 0; y < truth.height(); ++y) {
    for (int x = 0; x < truth.width(); ++x) {
      if (readings(x, y) < raw.span()) {
        fidelity.changed_unclipped += rebuilt(x, y) != readings(x, y);
        continue;
      }
      ++clipped;
      fidelity.clipped_error += std::pow(std::log2(readings(x, y) / truth(x, y)), 2);
      fidelity.rebuilt_error += std::pow(std::log2(rebuilt(x, y) / truth(x, y)), 2);
    }
  }
  for (double* error : {&fidelity.clipped_error, &fidelity.rebuilt_error}) {
    *error = std::sqrt(*error / static_cast<double>(std::max<std::int64_t>(clipped, 1)));
  }
  return fidelity;
}

}  // namespace unclip::files
