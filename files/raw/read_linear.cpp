#include "files/raw/read_linear.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "files/pictures/picture.h"

namespace unclip {

Raw read_linear(const std::filesystem::path& path, const Admission& admit) {
  LinearPicture picture = read_picture(path, [&](int width, int height) {
    const Size size(width, height, 3, true);
    require_within_limits(size);
    if (admit) admit(size);
  });
  Raw raw;
  raw.channels = 3;
  raw.exact = std::move(picture.values);
  raw.visible = {0, 0, raw.exact.width(), raw.exact.height()};
  raw.crop = {0, 0, raw.width(), raw.visible.height};
  raw.filter = full_colour_filter();
  raw.black = Plane<int>(1, 1, 0);
  raw.white = 1;
  count_floats(raw);

  const Matrix to_xyz = rgb_to_xyz(picture.label.chromaticities.value_or(colour_spaces.front().chromaticities));
  raw.camera.make = "unclip";
  raw.camera.model = "Linear picture";
  raw.camera.unique_model = raw.camera.make + " " + raw.camera.model;
  raw.camera.orientation = picture.orientation;
  raw.camera.calibrations = {{.xyz_to_camera = inverse(to_xyz)}};
  if (!std::isfinite(transform(inverse(to_xyz), {1, 1, 1})[1]))
    throw std::runtime_error("the file's primaries are impossible");
  if (picture.has_more) raw.warnings.emplace_back("only red, green and blue of the first image are kept");
  return raw;
}

Plane<std::uint8_t> full_colour_filter() {
  Plane<std::uint8_t> filter(3, 1);
  std::iota(filter.values().begin(), filter.values().end(), 0);
  return filter;
}

void count_floats(Raw& raw) {
  auto highest = static_cast<float>(raw.white);
  for (const float value : raw.exact.values()) highest = std::isfinite(value) ? std::max(highest, value) : highest;
  const int factor = 1 << std::max(15 - std::ilogb(highest), 0);
  raw.count_value = 1 / static_cast<float>(factor);
  raw.white *= factor;
  for (int& black : raw.black.values()) black *= factor;
  raw.counts = Plane<std::uint16_t>::uninitialised(raw.exact.width(), raw.exact.height());
  std::ranges::transform(raw.exact.values(), raw.counts.values().begin(), [&](float& value) {
    value *= static_cast<float>(factor);
    return static_cast<std::uint16_t>(std::min(std::max(0.0F, value), 65535.0F));
  });
}

}  // namespace unclip
