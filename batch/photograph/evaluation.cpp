#include "batch/photograph/evaluation.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace unclip::batch {
namespace {

using files::Mosaic;
using files::Rgb;

constexpr float highest_level = 0.9F;  // of the sensor's own lowest clip level
constexpr float least_level = 16;      // counts
constexpr float darkest = 1e-3F;       // of the trial's level

/// A frame, as cells that hold every colour.
class Cells {
 public:
  explicit Cells(const files::Raw& raw)
      : raw_(raw),
        height_(raw.channels > 1          ? 1
                : raw.filter.width() == 2 ? 2
                                          : 3),
        width_(height_ * raw.channels) {}

  void for_each(auto visit) const {
    for (int y = 0; y + height_ <= raw_.visible.height; y += height_) {
      for (int x = 0; x + width_ <= raw_.visible.width; x += width_) visit(Rectangle{x, y, width_, height_});
    }
  }

  /// Calls `visit(x, y, colour)`.
  void for_each_photosite(const Rectangle& cell, auto visit) const {
    for (int y = cell.y; y < cell.y + cell.height; ++y) {
      for (int x = cell.x; x < cell.x + cell.width; ++x) visit(x, y, raw_.filter.tiled(x, y));
    }
  }

  Rgb highest(const Mosaic& mosaic, const Rectangle& cell) const {
    Rgb most{};
    for_each_photosite(cell, [&](int x, int y, int colour) { most[colour] = std::max(most[colour], mosaic(x, y)); });
    return most;
  }

  Rgb balanced(const Mosaic& mosaic, const Rectangle& cell, float least) const {
    Rgb sums{}, weights{};
    for_each_photosite(cell, [&](int x, int y, int colour) {
      sums[colour] += std::max(mosaic(x, y), least);
      weights[colour] += raw_.camera.neutral[colour];
    });
    return {sums[0] / weights[0], sums[1] / weights[1], sums[2] / weights[2]};
  }

 private:
  const files::Raw& raw_;
  int height_, width_;
};

float quantile(const Mosaic& mosaic, double share) {
  std::vector<float> values(mosaic.values().begin(), mosaic.values().end());
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

/// Raises each clipped photosite to the grey of its cell's surviving colours, or of the brightest when none survives.
Mosaic neutral_fill(const files::Raw& raw, const Mosaic& clipped, float level) {
  const Cells cells(raw);
  Mosaic filled = clipped;
  cells.for_each([&](const Rectangle& cell) {
    const Rgb light = cells.balanced(clipped, cell, 0), most = cells.highest(clipped, cell);
    float sum = 0, survivors = 0;
    for (const int colour : {0, 1, 2}) {
      sum += most[colour] < level ? light[colour] : 0;
      survivors += most[colour] < level ? 1.0F : 0;
    }
    const float grey = survivors > 0 ? sum / survivors : std::ranges::max(light);
    cells.for_each_photosite(cell, [&](int x, int y, int colour) {
      if (clipped(x, y) >= level) filled(x, y) = std::max(level, grey * raw.camera.neutral[colour]);
    });
  });
  return filled;
}

double degrees_between(const Rgb& one, const Rgb& other) {
  const auto dot = [](const Rgb& a, const Rgb& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), std::multiplies<double>());
  };
  return std::acos(std::min(dot(one, other) / std::sqrt(dot(one, one) * dot(other, other)), 1.0)) * 180 /
         std::numbers::pi;
}

double tint_of(const Rgb& light) { return std::log2(light[1] / std::sqrt(light[0] * light[2])); }

Errors measure(const files::Photograph& photograph, const Mosaic& truth, const Mosaic& result, float level) {
  const Cells cells(photograph.raw);
  Errors sums;
  double judged_cells = 0, judged_photosites = 0;
  cells.for_each([&](const Rectangle& cell) {
    const Rgb most = cells.highest(truth, cell);
    if (std::ranges::max(most) < level ||
        !std::ranges::equal(most, photograph.levels.colours, std::less(), {}, &files::ClipLevel::value))
      return;
    const Rgb found = cells.balanced(result, cell, darkest * level),
              wanted = cells.balanced(truth, cell, darkest * level);
    sums.hue += degrees_between(found, wanted);
    sums.tint += std::abs(tint_of(found) - tint_of(wanted));
    ++judged_cells;
    cells.for_each_photosite(cell, [&](int x, int y, int) {
      if (truth(x, y) < level) return;
      sums.stops += std::pow(std::log2(result(x, y) / truth(x, y)), 2);
      ++judged_photosites;
    });
  });
  return {std::sqrt(sums.stops / judged_photosites), sums.hue / judged_cells, sums.tint / judged_cells};
}

}  // namespace

std::optional<Trial> run_trial(const library::Device& device, const files::Photograph& photograph, const Mosaic& truth,
                               double share, const Settings& settings) {
  const float level = quantile(truth, 1 - share);
  const float own_level = std::ranges::min(photograph.levels.colours, {}, &files::ClipLevel::value).value;
  if (level < least_level || level > highest_level * own_level) return std::nullopt;

  Trial trial = {level, truth};
  for (float& value : trial.clipped.values()) value = std::min(value, level);
  trial.rebuilt = trial.clipped;
  unclip_sensor sensor = library::sensor_of(photograph);
  std::ranges::fill(sensor.clip, level);
  const unclip_view frame = library::view_of(trial.rebuilt, photograph.raw.channels);
  const unclip_render_options look = library::options_of(settings);
  library::check(
      unclip_render(library::analyse(device, sensor, frame, nullptr, settings).get(), &look, &frame, &frame));

  trial.of_clipped = measure(photograph, truth, trial.clipped, level);
  trial.of_neutral_fill = measure(photograph, truth, neutral_fill(photograph.raw, trial.clipped, level), level);
  trial.of_rebuilt = measure(photograph, truth, trial.rebuilt, level);
  return trial;
}

}  // namespace unclip::batch
