// Follows "Mapping Camera Color Space to CIE XYZ Space" in the DNG specification, without the forward matrices.
#include "files/develop/camera_colour.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace unclip::files {
namespace {

constexpr Matrix bradford_cones = {
    {{0.8951F, 0.2664F, -0.1614F}, {-0.7502F, 1.7135F, 0.0367F}, {0.0389F, -0.0685F, 1.0296F}}};

/// Of an EXIF light source; daylight for the rest.
float kelvin_of(int illuminant) {
  static const std::map<int, float> kelvins = {{2, 4150},  {3, 2850},  {10, 6500}, {11, 7500}, {12, 6400}, {13, 5050},
                                               {14, 4150}, {15, 3525}, {16, 2925}, {17, 2856}, {18, 4874}, {19, 6774},
                                               {21, 6504}, {22, 7504}, {23, 5003}, {24, 3200}};
  return kelvins.contains(illuminant) ? kelvins.at(illuminant) : 5500;
}

/// McCamy's approximation.
float kelvin_of(const Rgb& xyz) {
  const float sum = xyz[0] + xyz[1] + xyz[2], n = (xyz[0] / sum - 0.332F) / (0.1858F - xyz[1] / sum);
  return ((449 * n + 3525) * n + 6823.3F) * n + 5520.33F;
}

Matrix xyz_to_camera(const Camera& camera, const Calibration& calibration) {
  return product(diagonal(camera.analog_balance),
                 product(calibration.unit_correction.value_or(diagonal({1, 1, 1})), calibration.xyz_to_camera));
}

/// Between the two calibrations, linearly in reciprocal temperature.
Matrix xyz_to_camera(const Camera& camera, const Rgb& white_xyz) {
  const Calibration &one = camera.calibrations.front(), &other = camera.calibrations.back();
  const Matrix first = xyz_to_camera(camera, one), second = xyz_to_camera(camera, other);
  const float from = 1 / kelvin_of(one.illuminant), to = 1 / kelvin_of(other.illuminant);
  if (from == to) return second;
  const float white = 1 / std::max(kelvin_of(white_xyz), 1000.0F);
  const float share = std::clamp((white - from) / (to - from), 0.0F, 1.0F);
  Matrix blend;
  for (int i = 0; i < 9; ++i) blend[i / 3][i % 3] = std::lerp(first[i / 3][i % 3], second[i / 3][i % 3], share);
  return blend;
}

/// The matrix depends on the white, and the white on the matrix. A few rounds settle both.
Matrix camera_to_xyz(const Camera& camera) {
  Matrix to_xyz = inverse(xyz_to_camera(camera, camera.calibrations.back()));
  for (int round = 0; round < 5; ++round) to_xyz = inverse(xyz_to_camera(camera, transform(to_xyz, camera.neutral)));
  return to_xyz;
}

/// So that a picture that is in the space already keeps its bits.
Matrix without_rounding(const Matrix& matrix) {
  const Matrix identity = diagonal({1, 1, 1});
  for (int i = 0; i < 9; ++i) {
    if (!(std::abs(matrix[i / 3][i % 3] - identity[i / 3][i % 3]) < 1e-5F)) return matrix;
  }
  return identity;
}

}  // namespace

std::optional<Rgb> reading_of_white(const Camera& camera, const Rgb& xyz) {
  const Rgb reading = transform(xyz_to_camera(camera, xyz), xyz);
  return is_plausible_grey(reading) ? std::optional(reading) : std::nullopt;
}

Matrix camera_to_space(const Raw& raw, const ColourSpace& space) {
  const Matrix to_xyz = rgb_to_xyz(space.chromaticities), to_cones = product(bradford_cones, camera_to_xyz(raw.camera));
  const Rgb seen = transform(to_cones, raw.camera.neutral),
            wanted = transform(product(bradford_cones, to_xyz), {1, 1, 1});
  const Matrix adapted = product(diagonal({wanted[0] / seen[0], wanted[1] / seen[1], wanted[2] / seen[2]}), to_cones);
  const float gain = std::exp2(raw.camera.baseline_exposure) / raw.span();
  return product(diagonal({gain, gain, gain}),
                 without_rounding(product(inverse(product(bradford_cones, to_xyz)), adapted)));
}

}  // namespace unclip::files
