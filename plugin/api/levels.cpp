#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/runtime/cpu/parallel.h"
#include "pipeline/saturation/saturation.h"
#include "plugin/api/arguments.h"
#include "plugin/api/handles.h"
#include "plugin/api/sensor.h"
#include "plugin/api/status.h"

using namespace unclip;
using namespace unclip::plugin;

namespace {

static_assert(UNCLIP_SHADING_SIDE == pipeline::shading_side);

constexpr float most_counts = UINT16_MAX;
constexpr float least_whole_white = 255;  // under it, whole numbers are too coarse to be a sensor's counts

/// The extremes of a frame's values, alpha aside.
struct Range {
  std::array<float, 3> highest = {};  ///< of each channel, and in a mosaic all alike
  bool is_whole = true;
};

template <class Value>
Range range_of(const ViewOf<Value>& frame) {
  Range range;
  for (int y = 0; y < frame.area.height; ++y) {
    for (int channel = 0; channel < std::min(frame.channels, 3); ++channel) {
      const Value* const row = frame.host_row(y) + channel;
      float highest = range.highest[channel];
      int faults = 0, fractions = 0;
#pragma omp simd reduction(max : highest) reduction(+ : faults, fractions)
      for (int x = 0; x < frame.area.width; ++x) {
        const float value = row[x * frame.channels], count = std::min(most_counts, std::max(0.0F, value));
        highest = value > highest ? value : highest;
        faults += !(std::abs(value) <= std::numeric_limits<float>::max());
        fractions += static_cast<float>(static_cast<int>(count)) != value;
      }
      if (faults > 0) throw std::invalid_argument("the frame holds NaN or infinity in row " + std::to_string(y));
      range.highest[channel] = highest;
      range.is_whole = range.is_whole && fractions == 0;
    }
  }
  return range;
}

/// The power of two that turns a frame's values into 16-bit counts.
float counts_per_unit(const Range& range, const unclip_counts& known) {
  const float white = std::ranges::max(known.white);
  if (range.is_whole && white >= least_whole_white && white <= most_counts) return 1;
  return std::ldexp(1.0F, 15 - std::ilogb(std::max(white, std::ranges::max(range.highest))));
}

/// Of a frame in full colour, one channel of each pixel, which shows the same plateaus.
template <class Value>
Plane<std::uint16_t> count_mosaic(const ViewOf<Value>& frame, const pipeline::Readings& shape, float factor,
                                  int threads) {
  auto counts = Plane<std::uint16_t>::uninitialised(frame.area.width, frame.area.height);
  parallel_for(threads, counts.height(), 64, [&](int first, int last, int) {
    for (int y = first; y < last; ++y) {
      const Value* const row = frame.host_row(y);
      for (int x = 0; x < counts.width(); ++x) {
        const float value = frame.channels == 1 ? row[x] : row[x * frame.channels + shape.colour_at(x, y)];
        counts(x, y) = static_cast<std::uint16_t>(std::clamp(value * factor, 0.0F, most_counts));
      }
    }
  });
  return counts;
}

/// Still without its counts.
pipeline::Readings readings_for(const pipeline::Sensor& sensor, pipeline::Area area, const unclip_counts& known,
                                float factor) {
  const int period = pipeline::describe_frame(sensor, area.width, area.height, area.width).period;
  pipeline::Readings readings = {nullptr,          area.width, area.height, area.width,
                                 {period, period}, {},         {},          sensor.neutral};
  for (int y = 0; y < period; ++y) std::copy_n(sensor.filter[y].begin(), period, readings.filter.row(y).begin());
  for (int colour = 0; colour < 3; ++colour) {
    readings.black[colour] = static_cast<int>(known.black[colour] * factor);
    readings.white[colour] =
        std::max(static_cast<int>(std::lround(known.white[colour] * factor)), readings.black[colour] + 1);
  }
  return readings;
}

template <class Value>
std::size_t fill_holes(const ViewOf<Value>& mosaic, const pipeline::Holes& holes, float factor) {
  for (const std::vector<pipeline::Hole>* some : {&holes.shallow, &holes.deep}) {
    for (const auto [x, y, count] : *some)
      mosaic.host_row(y)[x] = static_cast<Value>(std::min(static_cast<float>(count), most_counts) / factor);
  }
  return holes.shallow.size() + holes.deep.size();
}

template <class Value>
void find_on_host(const ViewOf<Value>& frame, const pipeline::Sensor& sensor, const unclip_counts& known, int threads,
                  unclip_levels& levels) {
  constexpr bool is_float = std::is_same_v<Value, float>;
  const bool is_read_in_place = !is_float && frame.channels == 1;
  const Range range = is_read_in_place ? Range() : range_of(frame);
  const float factor = is_float ? counts_per_unit(range, known) : 1;
  pipeline::Readings readings = readings_for(sensor, frame.area, known, factor);
  const auto counted = is_read_in_place ? Plane<std::uint16_t>() : count_mosaic(frame, readings, factor, threads);
  readings.first = counted.values().data();
  if constexpr (!is_float) {
    if (is_read_in_place)
      readings.first = frame.host_row(0), readings.stride = static_cast<std::ptrdiff_t>(frame.stride);
  }

  const pipeline::Saturation saturation = find_saturation(readings, threads);
  for (int colour = 0; colour < 3; ++colour) {
    const std::optional<pipeline::Plateau>& plateau = saturation.plateaus[colour];
    const float highest = std::max(static_cast<float>(saturation.highest[colour]) / factor,
                                   frame.channels == 1 ? 0 : range.highest[colour]);
    levels.is_clipped[colour] = plateau.has_value();
    levels.clip[colour] = plateau ? static_cast<float>(plateau->clip_level) / factor
                                  : std::max(known.white[colour], highest + 1 / factor);
  }
  // Demosaicing has smeared the holes of a frame in full colour beyond finding.
  levels.filled_holes = frame.channels == 1 ? fill_holes(frame, saturation.holes, factor) : 0;
  levels.has_shading = saturation.shading.width() > 0;
  for (int node = 0; node < UNCLIP_SHADING_SIDE * UNCLIP_SHADING_SIDE; ++node) {
    std::ranges::copy(levels.has_shading ? saturation.shading.values()[node] : std::array{1.0F, 1.0F, 1.0F},
                      levels.shading[node / UNCLIP_SHADING_SIDE][node % UNCLIP_SHADING_SIDE]);
  }
}

template <class Value>
void find_levels(SharedDevice& shared, const unclip_sensor* sensor, const unclip_counts& known, const unclip_view* view,
                 unclip_levels& levels) {
  const ViewOf<Value> frame = read_view<Value>(view, "frame");
  const pipeline::Sensor properties = read_sensor_but_levels(sensor, frame.area, frame.channels);
  for (int colour = 0; colour < 3; ++colour) {
    require_between("counts->white", known.white[colour], 1e-10F, std::is_same_v<Value, float> ? 1e10F : most_counts);
    require(known.black[colour] >= 0 && known.black[colour] < known.white[colour],
            "counts->black must lie from 0 up to counts->white");
  }
  Device& device = shared.device;
  if (frame.values) return find_on_host(frame, properties, known, device.threads(), levels);

  const std::scoped_lock turn(shared.turn);
  Buffer<Value> packed = copy_values(device, frame);
  HostArray<Value> copy(packed.size());
  packed.download(copy);
  find_on_host<Value>({copy.data(), nullptr, 0, 0, frame.area, frame.row_values(), frame.channels}, properties, known,
                      device.threads(), levels);
  if (levels.filled_holes == 0) return;
  packed.upload(copy);
  packed.export_pixels(frame.foreign_pixels());
  device.finish();
}

}  // namespace

unclip_status unclip_find_levels(unclip_device* device, const unclip_sensor* sensor, const unclip_counts* counts,
                                 const unclip_view* frame, unclip_levels* levels) {
  return guarded([&] {
    const unclip_counts& known = sized(counts, "counts");
    const auto find = known.is_uint16 ? find_levels<std::uint16_t> : find_levels<float>;
    find(*required(device, "device").shared, sensor, known, frame, sized(levels, "levels"));
  });
}
