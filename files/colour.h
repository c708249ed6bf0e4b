#pragma once

#include <array>
#include <vector>

namespace unclip::files {

/// Red, green, blue.
using Rgb = std::array<float, 3>;

/// Three rows.
using Matrix = std::array<Rgb, 3>;

/// From linear sRGB, whose white is D65, to CIE XYZ.
inline constexpr Matrix srgb_to_xyz = {
    {{0.4124F, 0.3576F, 0.1805F}, {0.2126F, 0.7152F, 0.0722F}, {0.0193F, 0.1192F, 0.9505F}}};

/// Whether a camera could read grey in these proportions.
bool is_plausible_grey(const Rgb& reading);

/// By rows.
std::vector<double> elements_of(const Matrix& matrix);

Matrix diagonal(const Rgb& values);
Matrix inverse(const Matrix& matrix);
Matrix product(const Matrix& left, const Matrix& right);

inline float dot(const Rgb& a, const Rgb& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Rgb transform(const Matrix& matrix, const Rgb& colour) {
  return {dot(matrix[0], colour), dot(matrix[1], colour), dot(matrix[2], colour)};
}

}  // namespace unclip::files
