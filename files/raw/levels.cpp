#include "files/raw/levels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace unclip::files {
namespace {

/// One channel of each pixel, which shows the same plateaus.
Plane<std::uint16_t> through_bayer_filter(const Raw& raw) {
  auto counts = Plane<std::uint16_t>::uninitialised(raw.width(), raw.visible.height);
  for (int y = 0; y < counts.height(); ++y) {
    for (int x = 0; x < counts.width(); ++x) counts(x, y) = raw.counts(3 * x + x % 2 + y % 2, y);
  }
  return counts;
}

pipeline::Readings readings_of(const Raw& raw, const Plane<std::uint16_t>& counts) {
  pipeline::Readings readings = {&counts(raw.visible.x, raw.visible.y), raw.width(), raw.visible.height, counts.width(),
                                 raw.filter};
  if (raw.channels > 1) {
    readings.filter = Plane<std::uint8_t>(2, 2);
    for (int i = 0; i < 4; ++i) readings.filter.values()[i] = i % 2 + i / 2;
  }
  for (int colour = 0; colour < 3; ++colour) {
    readings.black[colour] = static_cast<int>(raw.black_of(colour));
    readings.white[colour] = std::max(static_cast<int>(std::lround(raw.white_of(colour))), readings.black[colour] + 1);
    readings.neutral[colour] = raw.camera.neutral[colour] * raw.white_shares[colour];
  }
  return readings;
}

ClipLevel plateau_at(const Raw& raw, int colour, float count, float foot) {
  return {count, true, (count - raw.black_of(colour)) / raw.white_shares[colour], foot, count};
}

ClipLevel found_level(const Raw& raw, const pipeline::Saturation& saturation, int colour) {
  if (const std::optional<pipeline::Plateau>& plateau = saturation.plateaus[colour])
    return plateau_at(raw, colour, static_cast<float>(plateau->clip_level), static_cast<float>(plateau->foot));
  const float white = raw.white_of(colour),
              unreached = std::max(white, static_cast<float>(saturation.highest[colour] + 1));
  return {white, false, (unreached - raw.black.lowest()) / raw.white_shares[colour], white,
          static_cast<float>(saturation.tops[colour])};
}

ClipLevel given_level(const Raw& raw, float value, int colour) {
  const float black = raw.black_of(colour), count = value / raw.count_value;
  if (!(count > black)) {
    throw std::runtime_error(
        fmt::format("the clip level {} is not above the black level, {}", value, black * raw.count_value));
  }
  return plateau_at(raw, colour, count, count);
}

void fill_holes(Raw& raw, const pipeline::Saturation& saturation) {
  const auto& [shallow, deep, doubtful_spots] = saturation.holes;
  for (const std::vector<pipeline::Hole>* holes : {&shallow, &deep}) {
    for (const auto [x, y, count] : *holes) {
      const int level = std::min(count, int{UINT16_MAX});
      raw.counts(raw.visible.x + x, raw.visible.y + y) = static_cast<std::uint16_t>(level);
      if (raw.has_floats()) raw.exact(raw.visible.x + x, raw.visible.y + y) = static_cast<float>(level);
    }
  }
  if (!shallow.empty()) {
    raw.warnings.push_back(fmt::format(
        "the sensor saturates unevenly, so {} photosites just under the level count as clipped", shallow.size()));
  }
  if (!deep.empty())
    raw.warnings.push_back(
        fmt::format("{} photosites inside highlights read far too low, and count as clipped", deep.size()));
  if (doubtful_spots > 0)
    raw.warnings.emplace_back("a round dark spot inside a light is left as it is, though it may be a black sun");
}

}  // namespace

float ClipLevels::highest() const {
  float level = 0;
  for (const ClipLevel& colour : colours) level = std::max(level, colour.has_plateau ? colour.value : 0);
  return level;
}

float ClipLevels::highest_gain() const {
  float gain = 1;
  for (const Rgb& node : shading.values()) gain = std::max(gain, std::ranges::max(node));
  return gain;
}

ClipLevels settle_clip_levels(Raw& raw, const std::optional<Rgb>& given, int threads) {
  ClipLevels levels;
  std::array<int, 3> given_counts{};
  for (int colour = 0; given && colour < 3; ++colour) {
    levels.colours[colour] = given_level(raw, (*given)[colour], colour);
    given_counts[colour] = static_cast<int>(std::min(std::ceil(levels.colours[colour].count), UINT16_MAX + 1.0F));
  }
  // Demosaicing has smeared the holes of a frame in full colour beyond finding.
  if (given && raw.channels > 1) return levels;
  const Plane<std::uint16_t> sampled = raw.channels > 1 ? through_bayer_filter(raw) : Plane<std::uint16_t>();
  const pipeline::Readings readings = readings_of(raw, raw.channels > 1 ? sampled : raw.counts);
  pipeline::Saturation saturation =
      given ? pipeline::saturation_at(readings, given_counts, threads) : pipeline::find_saturation(readings, threads);
  if (raw.channels == 1) fill_holes(raw, saturation);
  for (int colour = 0; !given && colour < 3; ++colour) {
    // The channels that the Bayer filter passed over may hold higher counts.
    for (std::size_t i = colour; raw.channels > 1 && i < raw.counts.values().size(); i += 3)
      saturation.highest[colour] = std::max<int>(saturation.highest[colour], raw.counts.values()[i]);
    levels.colours[colour] = found_level(raw, saturation, colour);
  }
  levels.shading = std::move(saturation.shading);
  return levels;
}

}  // namespace unclip::files
