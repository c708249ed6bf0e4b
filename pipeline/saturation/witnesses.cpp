#include "pipeline/saturation/witnesses.h"

#include <algorithm>

#include "pipeline/saturation/tuning.h"

namespace unclip::pipeline {
namespace {

constexpr std::size_t least_probes = 3, most_probes = 100;        // for one verdict
constexpr std::size_t least_patches = 12, most_patches = 20'000;  // of a region
constexpr float outliers = 0.02F;                                 // of a region's patches, at each end
constexpr int slices = 4, least_in_slice = 2;                   // a gradual rise has patches in each slice of its range
constexpr float squeeze_step = 0.01F, deepest_squeeze = 0.25F;  // shares of the top

/// Every so many of `places`, so that there are no more than `most`.
std::vector<PatchPlace> thinned(const std::vector<PatchPlace>& places, std::size_t most) {
  std::vector<PatchPlace> sample;
  for (std::size_t i = 0; i < places.size(); i += places.size() / most + 1) sample.push_back(places[i]);
  return sample;
}

std::optional<bool> most_have_lost_noise(const Patches& patches, const NoiseModel& noise,
                                         const std::vector<PatchPlace>& corners, int channel, float share) {
  if (corners.size() < least_probes) return std::nullopt;
  const std::vector<PatchPlace> sample = thinned(corners, most_probes);
  return 2 * std::ranges::count_if(sample,
                                   [&](PatchPlace corner) {
                                     return noise.has_lost_noise(Probe(patches.readings, corner), channel, share);
                                   }) >
         std::ssize(sample);
}

/// Calls `visit(corner, mean)` for each probe whose four patches pass `belongs`.
void for_each_probe(const Patches& patches, int channel, auto belongs, auto visit) {
  for (int row = 0; row + 1 < patches.grid.height(); row += 2) {
    for (int column = 0; column + 1 < patches.grid.width(); column += 2) {
      int sum = 0, members = 0;
      for (; members < 4 && belongs(patches.grid(column + members % 2, row + members / 2)); ++members)
        sum += patches.grid(column + members % 2, row + members / 2)[channel].mean;
      if (members == 4) visit(PatchPlace{column, row}, sum / 4);
    }
  }
}

std::vector<PatchPlace> probes_within(const Patches& patches, const Band& band) {
  std::vector<PatchPlace> corners;
  for_each_probe(
      patches, band.channel, [&](const Patch& patch) { return band.holds(patch); },
      [&](PatchPlace corner, int) { corners.push_back(corner); });
  return corners;
}

/// The means of a channel above black, without the outliers.
std::pair<float, float> range_of(const Patches& patches, const std::vector<PatchPlace>& region, int channel) {
  std::vector<float> means;
  means.reserve(region.size());
  const int black = patches.readings.black[colour_of_channel(channel)];
  for (const PatchPlace place : region) means.push_back(static_cast<float>(patches.at(place)[channel].mean - black));
  return {quantile_of(means, outliers), quantile_of(means, 1 - outliers)};
}

/// An edge between two flat things has means in between too, but there each patch spans most of the step.
bool rises_gradually(const Patches& patches, const std::vector<PatchPlace>& region, int channel, float least_rise) {
  const auto [low, high] = range_of(patches, region, channel);
  if (!(high - low > least_rise * high)) return false;
  const int black = patches.readings.black[colour_of_channel(channel)];
  std::array<int, slices> counts{};
  for (const PatchPlace place : region) {
    const auto [least, mean, most] = patches.at(place)[channel];
    const float way = (static_cast<float>(mean - black) - low) / (high - low);
    if (way >= 0 && way < 1 && 2 * static_cast<float>(most - least) < high - low)
      ++counts[static_cast<int>(way * slices)];
  }
  return std::ranges::min(counts) >= least_in_slice;
}

}  // namespace

std::optional<bool> has_lost_noise(const Patches& patches, const NoiseModel& noise, const Band& band, float share) {
  return most_have_lost_noise(patches, noise, probes_within(patches, band), band.channel, share);
}

bool stays_put(const Patches& patches, const Band& band) {
  for (const std::vector<PatchPlace>& whole : patches.regions([&](const Patch& patch) { return band.holds(patch); })) {
    if (whole.size() < least_patches) continue;
    const std::vector<PatchPlace> region = thinned(whole, most_patches);
    std::vector<float> own;
    own.reserve(region.size());
    for (const PatchPlace place : region) own.push_back(patches.at(place)[band.channel].mean);
    const float drift = (quantile_of(own, 0.9F) - quantile_of(own, 0.1F)) /
                        static_cast<float>(band.high - patches.readings.black[colour_of_channel(band.channel)]);
    for (const int other : {0, 1, 2}) {
      if (other != colour_of_channel(band.channel) &&
          rises_gradually(patches, region, other, std::max(tuning::least_rise, tuning::rise_over_drift * drift))) {
        return true;
      }
    }
  }
  return false;
}

bool is_surpassed(const Patches& patches, int channel, int count) {
  const int above = patches.readings.scaled(colour_of_channel(channel), count, 1 + tuning::same_count);
  return std::ranges::count_if(patches.grid.values(),
                               [&](const Patch& patch) { return patch[channel].least > above; }) >= 3;
}

std::optional<int> squeezed_from(const Patches& patches, const NoiseModel& noise, int channel, int top) {
  const int colour = colour_of_channel(channel), floor = patches.readings.scaled(colour, top, 1 - deepest_squeeze);
  const int step = std::max(top - patches.readings.scaled(colour, top, 1 - squeeze_step), 1);
  std::vector<std::vector<PatchPlace>> by_depth((top - floor) / step + 1);
  for_each_probe(
      patches, channel, [&](const Patch& patch) { return patch[channel].mean > floor; },
      [&](PatchPlace corner, int mean) { by_depth[std::max(top - mean, 0) / step].push_back(corner); });
  std::optional<int> lowest;
  for (int depth = 0, unseen = 0; depth < std::ssize(by_depth) && unseen < 3; ++depth) {
    const std::optional<bool> is_squeezed =
        most_have_lost_noise(patches, noise, by_depth[depth], channel, tuning::squeezed_variance);
    if (is_squeezed == false) break;
    unseen = is_squeezed ? 0 : unseen + 1;
    if (is_squeezed && depth >= 2) lowest = top - (depth + 1) * step;  // a plateau's own width explains the first two
  }
  return lowest;
}

}  // namespace unclip::pipeline
