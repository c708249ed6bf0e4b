#include "pipeline/saturation/shading.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/runtime/cpu/parallel.h"
#include "pipeline/saturation/surface.h"
#include "pipeline/saturation/tuning.h"

namespace unclip::pipeline {
namespace {

constexpr std::size_t least_points = 12;
constexpr int rings = 24;
constexpr float even_deviation = 0.02F;  // share; a probe that varies more shows texture, not a smeared plateau
constexpr float most_above = 0.002F;     // of the probes, which may lie clearly above a plateau

/// One channel's probes, as points of a surface.
class Evidence {
 public:
  Evidence(const Patches& patches, const NoiseModel& noise, const Histogram& histogram, int channel)
      : readings_(patches.readings), noise_(noise), channel_(channel) {
    const int black = readings_.black[colour_of_channel(channel)];
    top_ = static_cast<float>(histogram.top() - black);
    cut = histogram.spike() ? static_cast<float>(*histogram.spike() - black) : std::numeric_limits<float>::infinity();
  }

  /// Those that have lost their noise.
  std::vector<SurfacePoint> quiet_points() const {
    return points([&](const Probe& probe) { return noise_.has_lost_noise(probe, channel_, tuning::quiet_variance); });
  }

  /// For a smeared plateau: the even probes that are about as bright as any at their distance from the centre.
  std::vector<SurfacePoint> crest_points() const {
    std::vector<SurfacePoint> even = points([&](const Probe& probe) {
      return std::sqrt(probe.variance[channel_]) < even_deviation * probe.mean[channel_];
    });
    const auto ring = [](const SurfacePoint& point) {
      return std::min(static_cast<int>(std::hypot(point.x, point.y) * rings), rings - 1);
    };
    std::array<float, rings> crests{};
    for (const SurfacePoint& point : even) crests[ring(point)] = std::max(crests[ring(point)], point.light);
    std::erase_if(even, [&](const SurfacePoint& point) {
      return point.light < (1 - 2 * tuning::surface_tolerance) * crests[ring(point)];
    });
    return even;
  }

  bool lies_under(const Surface& surface) const {
    const auto above = std::ranges::count_if(noise_.probes(), [&](const Probe& probe) {
      const SurfacePoint point = point_of(probe);
      return point.light > (1 + tuning::same_count) * surface.at(point.x, point.y);
    });
    return static_cast<float>(above) <= most_above * static_cast<float>(noise_.probes().size());
  }

  float cut;  ///< where the converter's range ends, whatever the surface does; in counts above black

 private:
  SurfacePoint point_of(const Probe& probe) const {
    const auto centre = [](int patch) { return static_cast<float>((patch + 1) * patch_side) - 0.5F; };
    const auto [x, y] = centred(centre(probe.place.column), centre(probe.place.row), readings_.width, readings_.height);
    return {x, y, probe.mean[channel_]};
  }

  std::vector<SurfacePoint> points(auto suits) const {
    std::vector<SurfacePoint> found;
    for (const Probe& probe : noise_.probes()) {
      const float light = probe.mean[channel_];
      if (light > tuning::linear_share * top_ && light < (1 - tuning::surface_tolerance / 2) * cut && suits(probe))
        found.push_back(point_of(probe));
    }
    return found;
  }

  const Readings& readings_;
  const NoiseModel& noise_;
  int channel_;
  float top_;
};

/// As the top of a smooth light does, and no plateau.
bool falls_outwards(const Surface& surface) {
  constexpr int directions = 16;
  constexpr float reach = 0.55F;  // which lies within any frame up to 3:2
  const float middle = surface.at(0, 0);
  for (int i = 0; i < directions; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / directions;
    if (surface.at(reach * std::cos(angle), reach * std::sin(angle)) < (1 - tuning::widest_tail) * middle) return true;
  }
  return false;
}

/// Fits the points, leaves in `points` those that it holds, and tells whether they bear the surface out.
std::optional<Surface> bent_surface(const Evidence& evidence, std::vector<SurfacePoint>& points,
                                    Surface::Freedom freedom) {
  const std::size_t offered = points.size();
  if (offered < least_points) return std::nullopt;
  const Surface surface = Surface::fit(points, {}, freedom);
  if (points.size() < std::max(least_points, offered / 2) || !evidence.lies_under(surface)) return std::nullopt;
  std::vector<float> heights;
  heights.reserve(points.size());
  for (const SurfacePoint& point : points) heights.push_back(surface.at(point.x, point.y));
  const auto [lowest, highest] = std::ranges::minmax(heights);
  return highest > (1 + tuning::least_bend) * lowest && !falls_outwards(surface) ? std::optional(surface)
                                                                                 : std::nullopt;
}

/// Lost noise proves a surface of any shape. Without that, only a bowl is believed, since light falls off outwards.
std::optional<Surface> find_surface(const std::vector<Evidence>& colours) {
  for (const int colour : {1, 0, 2}) {
    std::vector<SurfacePoint> points = colours[colour].quiet_points();
    if (auto surface = bent_surface(colours[colour], points, Surface::Freedom::any_shape)) return surface;
  }
  std::vector<SurfacePoint> points = colours[1].crest_points();
  const std::optional<Surface> bowl = bent_surface(colours[1], points, Surface::Freedom::round);
  return bowl && bowl->at(0, 0) < bowl->at(0.5F, 0) && bowl->at(0.5F, 0) < bowl->at(1, 0) ? bowl : std::nullopt;
}

/// A colour shares the common shape unless its own plateau says otherwise, as it may behind a phone's lens. Nothing
/// when it fits no shape, and so stays flat.
std::optional<Surface> adapted(const Surface& common, const Evidence& colour) {
  const std::vector<SurfacePoint> offered = colour.quiet_points();
  for (const auto freedom : {Surface::Freedom::height_alone, Surface::Freedom::any_shape}) {
    std::vector<SurfacePoint> points = offered;
    const Surface surface = Surface::fit(points, common, freedom);
    if (points.size() >= std::max(least_points, offered.size() * 3 / 4) && colour.lies_under(surface)) return surface;
  }
  return colour.lies_under(common) ? std::optional(common) : std::nullopt;
}

}  // namespace

Shading propose_shading(const Patches& patches, const NoiseModel& noise, const Histograms& histograms) {
  const Readings& readings = patches.readings;
  std::vector<Evidence> colours;
  for (const int colour : {0, 1, 2}) colours.emplace_back(patches, noise, histograms[colour], colour);
  const std::optional<Surface> common = find_surface(colours);
  if (!common) return {};

  Shading shading(shading_side, shading_side);
  for (const int colour : {0, 1, 2}) {
    const std::optional<Surface> surface = adapted(*common, colours[colour]);
    const float cut = std::isfinite(colours[colour].cut) ? colours[colour].cut : colours[1].cut;
    std::vector<float> heights;
    for (int i = 0; i < shading_side * shading_side; ++i) {
      const auto along = [](int node, int side) { return static_cast<float>(node * (side - 1)) / (shading_side - 1); };
      const auto [x, y] = centred(along(i % shading_side, readings.width), along(i / shading_side, readings.height),
                                  readings.width, readings.height);
      heights.push_back(surface ? std::min(std::max(surface->at(x, y), surface->floor()), cut) : 1);
    }
    const float lowest = std::ranges::min(heights);
    for (std::size_t i = 0; i < heights.size(); ++i)
      shading.values()[i][colour] = std::min(heights[i] / lowest, 1 / tuning::linear_share);
  }
  return shading;
}

float gain_at(const Shading& shading, const Readings& readings, int x, int y) {
  const auto place = [](int photosite, int photosites, int nodes) {
    const float way = static_cast<float>(photosite * (nodes - 1)) / static_cast<float>(std::max(photosites - 1, 1));
    const int node = std::min(static_cast<int>(way), nodes - 2);
    return std::pair(node, way - static_cast<float>(node));
  };
  const auto [column, across] = place(x, readings.width, shading.width());
  const auto [row, down] = place(y, readings.height, shading.height());
  const int colour = readings.colour_at(x, y);
  const auto blend = [](float from, float to, float share) { return from + (to - from) * share; };
  return blend(blend(shading(column, row)[colour], shading(column + 1, row)[colour], across),
               blend(shading(column, row + 1)[colour], shading(column + 1, row + 1)[colour], across), down);
}

Plane<std::uint16_t> without_shading(const Readings& readings, const Shading& shading, int threads) {
  auto counts = Plane<std::uint16_t>::uninitialised(readings.width, readings.height);
  parallel_for(threads, readings.height, 16, [&](int first, int last, int) {
    for (int y = first; y < last; ++y) {
      for (int x = 0; x < readings.width; ++x) {
        counts(x, y) = static_cast<std::uint16_t>(
            readings.scaled(readings.colour_at(x, y), readings.at(x, y), 1 / gain_at(shading, readings, x, y)));
      }
    }
  });
  return counts;
}

}  // namespace unclip::pipeline
