#include "files/dng/interpret.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "files/develop/camera_colour.h"
#include "files/dng/kept_tags.h"
#include "files/dng/settle_opcodes.h"
#include "files/raw/limits.h"
#include "files/raw/read_linear.h"

namespace unclip::files {
namespace {

constexpr double most_baseline = 16;  // stops
constexpr int longest_pattern = 64;   // pixels
constexpr int lossy_jpeg = 34892;

/// Empty unless the tag holds `count` numbers, none of which lies beyond any sensor's size or counts.
std::vector<float> sane_numbers(const Tags& tags, int number, std::size_t count) {
  const std::vector<double> values = numbers_in(tags, number);
  const bool is_sane = std::ranges::all_of(values, [](double value) { return std::abs(value) <= UINT16_MAX; });
  return is_sane && values.size() == count ? std::vector<float>(values.begin(), values.end()) : std::vector<float>();
}

int whole(float value) { return static_cast<int>(std::lround(value)); }

Rectangle within_or(const Rectangle& area, const Rectangle& bounds) {
  return std::min(area.width, area.height) >= least_side && bounds.contains(area) ? area : bounds;
}

void read_areas(Raw& raw, const Tags& image) {
  raw.visible = {0, 0, std::max(raw.counts.width(), raw.exact.width()),
                 std::max(raw.counts.height(), raw.exact.height())};
  if (const auto edges = sane_numbers(image, tag::active_area, 4); !edges.empty()) {
    const int top = whole(edges[0]), left = whole(edges[1]);
    raw.visible = within_or({left, top, std::min(whole(edges[3]), raw.visible.width) - left,
                             std::min(whole(edges[2]), raw.visible.height) - top},
                            raw.visible);
  }
  raw.crop = {0, 0, raw.width(), raw.visible.height};
  const auto origin = sane_numbers(image, tag::crop_origin, 2), size = sane_numbers(image, tag::crop_size, 2);
  if (!origin.empty() && !size.empty()) {
    raw.crop =
        within_or({static_cast<int>(origin[0]), static_cast<int>(origin[1]), whole(size[0]), whole(size[1])}, raw.crop);
  }
  if (auto edges = sane_numbers(image, tag::user_crop, 4); !edges.empty()) {
    const Rectangle all = raw.crop;
    for (int i = 0; i < 4; ++i) edges[i] = std::clamp(edges[i], 0.0F, 1.0F) * (i % 2 == 0 ? all.height : all.width);
    const int top = whole(edges[0]), left = whole(edges[1]);
    raw.crop = within_or({all.x + left, all.y + top, whole(edges[3]) - left, whole(edges[2]) - top}, all);
    if (raw.crop != all) raw.whole_crop = all;
  }
}

/// The values of a pattern, whose period another tag gives in rows and columns of pixels. Empty when they disagree.
Plane<float> read_pattern(const Tags& image, int period_tag, int values_tag, int channels) {
  const std::vector<float> period = sane_numbers(image, period_tag, 2);
  const int rows = period.empty() ? 1 : whole(period[0]), columns = period.empty() ? 1 : whole(period[1]);
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > longest_pattern) return {};
  Plane<float> pattern(columns * channels, rows);
  const std::vector<float> single = sane_numbers(image, values_tag, 1);  // which some writers let stand for all
  if (!single.empty()) return {channels, 1, single[0]};
  const std::vector<float> values = sane_numbers(image, values_tag, pattern.values().size());
  std::ranges::copy(values, pattern.values().begin());
  return values.empty() ? Plane<float>() : pattern;
}

Plane<std::uint8_t> read_filter(const Tags& image) {
  const Plane<float> pattern = read_pattern(image, tag::filter_period, tag::filter_pattern, 1);
  std::vector<float> colours = sane_numbers(image, tag::filter_colours, 3);
  if (colours.empty()) colours = {0, 1, 2};
  const int period = pattern.width() == 6 ? 6 : 2;
  Plane<std::uint8_t> filter(period, period);
  for (int i = 0; pattern.width() > 0 && i < period * period; ++i) {
    const int index = std::clamp(whole(pattern.tiled(i % period, i / period)), 0, 2);
    filter.values()[i] = static_cast<std::uint8_t>(std::clamp(whole(colours[index]), 0, 2));
  }
  for (const int colour : {0, 1, 2}) {
    if (std::ranges::count(filter.values(), colour) == 0) throw std::runtime_error("the filter array lacks a colour");
  }
  return filter;
}

void read_levels(Raw& raw, const Tags& image) {
  raw.black.pattern = read_pattern(image, tag::black_period, tag::black, raw.channels);
  if (raw.black.pattern.width() == 0) throw std::runtime_error("the black level is damaged");
  raw.black.rows = sane_numbers(image, tag::black_by_row, raw.visible.height);
  for (const float offset : sane_numbers(image, tag::black_by_column, raw.width()))
    raw.black.columns.insert(raw.black.columns.end(), raw.channels, offset);

  const std::vector<double> whites = numbers_in(image, tag::white);
  Rgb spans{};
  for (std::size_t colour = 0; colour < 3 && !whites.empty(); ++colour) {
    const double white = whites[raw.channels > 1 && colour < whites.size() ? colour : 0];
    spans[colour] = static_cast<float>(std::fmin(white, UINT16_MAX)) -
                    (raw.channels > 1 ? raw.black_of(static_cast<int>(colour)) : raw.black.highest());
  }
  if (!(std::ranges::min(spans) > 0) || std::ranges::min(raw.black.pattern.values()) < 0)
    throw std::runtime_error("the black level is not below the white");
  const float longest = std::ranges::max(spans);
  raw.white = raw.black.highest() + longest;
  raw.white_shares = {spans[0] / longest, spans[1] / longest, spans[2] / longest};
}

std::optional<Matrix> read_matrix(const Tags& main, int number) {
  const std::vector<float> values = sane_numbers(main, number, 9);
  Matrix matrix{};
  for (std::size_t i = 0; i < values.size(); ++i) matrix[i / 3][i % 3] = values[i];
  return matrix == Matrix{} ? std::nullopt : std::optional(matrix);
}

std::optional<Rgb> read_grey(const Tags& main, int number) {
  const std::vector<float> values = sane_numbers(main, number, 3);
  if (values.empty() || !is_plausible_grey({values[0], values[1], values[2]})) return std::nullopt;
  return Rgb{values[0], values[1], values[2]};
}

void read_colour(Raw& raw, const Tags& main) {
  Camera& camera = raw.camera;
  for (const int i : {0, 1}) {
    const std::vector<float> illuminant = sane_numbers(main, tag::illuminant_1 + i, 1);
    if (const std::optional<Matrix> matrix = read_matrix(main, tag::colour_matrix_1 + i)) {
      camera.calibrations.push_back({illuminant.empty() ? 0 : whole(illuminant[0]), *matrix,
                                     read_matrix(main, tag::unit_correction_1 + i),
                                     read_matrix(main, tag::forward_matrix_1 + i)});
    }
  }
  if (camera.calibrations.empty()) camera.calibrations = {{.xyz_to_camera = inverse(srgb_to_xyz)}};
  camera.analog_balance = read_grey(main, tag::analog_balance).value_or(camera.analog_balance);

  std::optional<Rgb> grey = read_grey(main, tag::neutral);
  if (const auto xy = sane_numbers(main, tag::white_xy, 2); !grey && !xy.empty())
    grey = reading_of_white(camera, {xy[0], xy[1], 1 - xy[0] - xy[1]});
  if (!grey) {
    raw.warnings.emplace_back("the file records no white balance, so daylight is assumed");
    grey = reading_of_white(camera, transform(srgb_to_xyz, {1, 1, 1}));
  }
  if (grey) camera.neutral = {(*grey)[0] / (*grey)[1], 1, (*grey)[2] / (*grey)[1]};
}

void read_camera(Camera& camera, const Tags& main, const Tags& image) {
  camera.make = text_in(main, tag::make);
  camera.model = text_in(main, tag::model);
  camera.unique_model = text_in(main, tag::unique_model);
  camera.orientation = static_cast<int>(number_in(main, tag::orientation, 1));
  if (const auto scale = sane_numbers(image, tag::default_scale, 2); !scale.empty() && std::min(scale[0], scale[1]) > 0)
    camera.pixel_aspect = scale[0] / scale[1];
  if (const double stops = number_in(main, tag::baseline_exposure, 0); std::abs(stops) < most_baseline)
    camera.baseline_exposure = static_cast<float>(stops);
}

}  // namespace

void interpret_tags(Raw& raw) {
  const Tags &main = raw.metadata.main, &image = raw.metadata.raw;
  read_areas(raw, image);
  raw.filter = raw.channels == 1 ? read_filter(image) : full_colour_filter();
  read_levels(raw, image);
  read_camera(raw.camera, main, image);
  read_colour(raw, main);
  settle_opcodes(raw, number_in(image, tag::compression, 1) == lossy_jpeg);
  drop_spent_tags(raw.metadata);
  if (raw.has_floats()) count_floats(raw);
}

}  // namespace unclip::files
