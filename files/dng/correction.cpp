#include "files/dng/correction.h"

#include <algorithm>

namespace unclip::files {
namespace {

/// Where a pixel's centre lies among a grid's points. Beyond the outermost, they hold.
struct Between {
  Between(int pixel, int pixels, double origin, double spacing, int points) {
    const double place = spacing > 0 ? std::clamp(((pixel + 0.5) / pixels - origin) / spacing, 0.0, points - 1.0) : 0;
    first = static_cast<int>(place);
    second = std::min(first + 1, points - 1);
    share = static_cast<float>(place - first);
  }

  float blend(float from, float to) const { return from + (to - from) * share; }

  int first, second;
  float share;
};

float mapped(const Correction& correction, float value) {
  if (!correction.table.empty()) {
    const float step = std::min(std::max(0.0F, value * correction.table_scale + 0.5F), float{UINT16_MAX});
    return correction.table[static_cast<std::size_t>(step)] / correction.table_scale;
  }
  double result = 0;
  for (std::size_t power = correction.coefficients.size(); power-- > 0;)
    result = result * value + correction.coefficients[power];
  return static_cast<float>(result);
}

/// Has `change(value, column)` replace the values of one channel in one row. Columns count within the area.
void change_row(const Correction& correction, std::span<float> row, const Rectangle& area, int channels, int channel,
                std::span<const std::uint8_t> colours, auto change) {
  const bool goes_by_filter = correction.follows_demosaic && channels == 1;
  const int end = std::min(area.x + area.width, static_cast<int>(row.size()) / channels);
  for (int x = area.x, column = 0; x < end; x += correction.column_step, ++column) {
    if (goes_by_filter && colours[x % colours.size()] != channel) continue;
    float& value = row[goes_by_filter ? x : x * channels + channel];
    value = change(value, column);
  }
}

}  // namespace

void apply(const Correction& correction, Plane<float>& values, int channels, const Plane<std::uint8_t>& filter) {
  const int width = values.width() / channels, height = values.height();
  const bool has_area = correction.area.width > 0 && correction.area.height > 0;
  const Rectangle area = has_area ? correction.area : Rectangle{0, 0, width, height};
  std::vector<Between> columns;
  for (int x = area.x; !correction.terms.empty() && x < std::min(area.x + area.width, width);
       x += correction.column_step) {
    columns.emplace_back(x, width, correction.left, correction.column_spacing, correction.terms.front().width());
  }
  const int last = std::min(correction.first_channel + correction.channels, correction.follows_demosaic ? 3 : channels);
  for (int channel = correction.first_channel; channel < last; ++channel) {
    for (int y = area.y; y < std::min(area.y + area.height, height); y += correction.row_step) {
      const auto change = [&](auto function) {
        change_row(correction, values.row(y), area, channels, channel, filter.row(y % filter.height()), function);
      };
      if (correction.kind == Correction::map) {
        change([&](float value, int) { return mapped(correction, value); });
        continue;
      }
      const Plane<float>& terms =
          correction.terms[std::min<std::size_t>(channel - correction.first_channel, correction.terms.size() - 1)];
      const Between row(y, height, correction.top, correction.row_spacing, terms.height());
      const auto at = [&](int point) { return row.blend(terms(point, row.first), terms(point, row.second)); };
      change([&](float value, int column) {
        const float term = columns[column].blend(at(columns[column].first), at(columns[column].second));
        return correction.kind == Correction::add ? value + term : value * term;
      });
    }
  }
}

}  // namespace unclip::files
