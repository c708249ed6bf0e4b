#include "pipeline/saturation/saturation.h"

#include <algorithm>

#include "pipeline/saturation/holes.h"
#include "pipeline/saturation/plateaus.h"
#include "pipeline/saturation/shading.h"

namespace unclip::pipeline {
namespace {

/// What is learnt of a frame whose plateaus are taken to be flat.
struct FlatView {
  FlatView(const Readings& readings, int threads)
      : patches(readings, threads),
        noise(patches),
        histograms(bright_histograms(patches, threads)),
        plateaus(find_plateaus(patches, noise, histograms)) {}

  /// Whether some colour's plateau is a heap or a spike, as that of a sensor is once its shading is gone.
  bool has_flat_plateau() const {
    return std::ranges::any_of(all_channels, [&](int channel) {
      const Histogram& histogram = histograms[channel];
      return plateaus[colour_of_channel(channel)] && (histogram.spike() || !histogram.heaps().empty());
    });
  }

  Saturation with_holes(Shading shading) const {
    const std::array tops = {histograms[0].top(), std::max(histograms[1].top(), histograms[3].top()),
                             histograms[2].top()};
    return {plateaus, patches.highest, tops, std::move(shading), find_holes(patches, plateaus, Depths::all)};
  }

  Patches patches;
  NoiseModel noise;
  Histograms histograms;
  Plateaus plateaus;
};

/// Takes the holes' counts from the flattened frame back to the real one.
void shade_holes(Saturation& saturation, const Readings& readings) {
  for (std::vector<Hole>* holes : {&saturation.holes.shallow, &saturation.holes.deep}) {
    for (auto& [x, y, count] : *holes)
      count = readings.scaled(readings.colour_at(x, y), count, gain_at(saturation.shading, readings, x, y)) + 1;
  }
}

}  // namespace

Saturation find_saturation(const Readings& readings, int threads) {
  const FlatView flat(readings, threads);
  if (Shading shading = propose_shading(flat.patches, flat.noise, flat.histograms); shading.width() > 0) {
    const Plane<std::uint16_t> counts = without_shading(readings, shading, threads);
    Readings flattened = readings;
    flattened.first = counts.values().data();
    flattened.stride = counts.width();
    const FlatView bent(flattened, threads);
    if (bent.has_flat_plateau()) {
      Saturation saturation = bent.with_holes(std::move(shading));
      saturation.highest = flat.patches.highest;
      shade_holes(saturation, readings);
      return saturation;
    }
  }
  return flat.with_holes({});
}

Saturation saturation_at(const Readings& readings, const std::array<int, 3>& clip_levels, int threads) {
  const Patches patches(readings, threads);
  const Plateaus plateaus = {Plateau{clip_levels[0]}, Plateau{clip_levels[1]}, Plateau{clip_levels[2]}};
  return {plateaus, patches.highest, clip_levels, {}, find_holes(patches, plateaus, Depths::deep_alone)};
}

}  // namespace unclip::pipeline
