#include "files/colour.h"

#include <algorithm>

namespace unclip::files {
namespace {

Rgb cross(const Rgb& a, const Rgb& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Rgb column(const Matrix& matrix, int index) { return {matrix[0][index], matrix[1][index], matrix[2][index]}; }

}  // namespace

bool is_plausible_grey(const Rgb& reading) {
  const float most = std::ranges::max(reading);
  return std::ranges::all_of(reading, [&](float value) { return value > 0 && 1e3F * value > most; });
}

std::vector<double> elements_of(const Matrix& matrix) {
  std::vector<double> elements;
  for (const Rgb& row : matrix) elements.insert(elements.end(), row.begin(), row.end());
  return elements;
}

Matrix diagonal(const Rgb& values) { return {{{values[0], 0, 0}, {0, values[1], 0}, {0, 0, values[2]}}}; }

Matrix inverse(const Matrix& matrix) {
  const Rgb a = column(matrix, 0), b = column(matrix, 1), c = column(matrix, 2);
  const float scale = 1 / dot(a, cross(b, c));
  return product(diagonal({scale, scale, scale}), {cross(b, c), cross(c, a), cross(a, b)});
}

Matrix product(const Matrix& left, const Matrix& right) {
  const Matrix columns = {column(right, 0), column(right, 1), column(right, 2)};
  return {transform(columns, left[0]), transform(columns, left[1]), transform(columns, left[2])};
}

}  // namespace unclip::files
