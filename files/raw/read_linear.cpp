#include "files/raw/read_linear.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "files/pictures/picture.h"

namespace unclip::files {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

}  // namespace

Raw read_linear(const std::filesystem::path& path, Rgb& clip_levels, const Admission& admit) {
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
  raw.white = 1;
  raw.is_exposed = true;
  if (const std::optional<ToneCurves> curves = ToneCurves::of(picture.label.icc_profile)) {
    const std::span values = raw.exact.values();
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = curves->decode(static_cast<int>(i % 3), values[i]);
    for (int colour = 0; colour < 3; ++colour) clip_levels[colour] = curves->decode(colour, clip_levels[colour]);
  }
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
  float highest = raw.white;
  for (int y = 0; y < raw.exact.height(); ++y) {
    for (const float value : raw.exact.row(y)) {
      if (!(value > -infinity))
        throw std::runtime_error(fmt::format("row {} holds {}", y, std::isnan(value) ? "NaN" : "minus infinity"));
      if (value < infinity) highest = std::max(highest, value);
    }
  }
  const auto factor = static_cast<float>(1 << std::clamp(15 - std::ilogb(highest), 0, 30));
  raw.count_value = 1 / factor;
  raw.white *= factor;
  for (const std::span levels : {raw.black.pattern.values(), std::span(raw.black.rows), std::span(raw.black.columns)}) {
    for (float& level : levels) level *= factor;
  }
  raw.counts = Plane<std::uint16_t>::uninitialised(raw.exact.width(), raw.exact.height());
  std::ranges::transform(raw.exact.values(), raw.counts.values().begin(), [&](float& value) {
    value = factor * std::min(value, highest);
    return static_cast<std::uint16_t>(std::min(std::max(0.0F, value), 65535.0F));
  });
}

}  // namespace unclip::files
