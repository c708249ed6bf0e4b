#include "batch/photograph/frame.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "batch/memory.h"
#include "batch/stopwatch.h"
#include "files/develop/thumbnail.h"
#include "files/develop/write_developed.h"
#include "files/dng/write_dng.h"
#include "files/pictures/mask_picture.h"
#include "files/raw/photograph.h"

namespace unclip {
namespace {

float highest_finite(const Mosaic& mosaic) {
  float highest = 0;
  for (const float value : mosaic.values()) highest = std::isfinite(value) ? std::max(highest, value) : highest;
  return highest;
}

}  // namespace

void Frame::read(const std::filesystem::path& input) {
  Stopwatch stopwatch;
  raw_ = read_within_budget(input, options_);
  result.seconds.read = stopwatch.lap();
}

void Frame::find_levels() {
  Stopwatch stopwatch;
  auto [raw, levels] = with_levels(std::move(raw_), options_.settings.clip_levels);
  raw_ = std::move(raw);
  result.levels = levels;
  result.count_value = raw_.count_value;
  result.warnings = raw_.warnings;
  result.seconds.read += stopwatch.lap();
}

void Frame::reconstruct(const library::Device& device, const library::Device& cpu) {
  try {
    reconstruct_on(device);
  } catch (const library::Failure& failure) {
    if (&device == &cpu) throw;
    result.warnings.push_back(fmt::format("redone on the CPU, since {} failed: {}", result.device, failure.what()));
    reconstruct_on(cpu);
  }
}

void Frame::reconstruct_on(const library::Device& device) {
  Stopwatch stopwatch;
  mosaic_ = {};  // so that there are never two
  mosaic_ = subtract_black(raw_, options_.threads);
  result.seconds.read += stopwatch.lap();
  result.device = device.name();
  const library::Analysis analysis(device, raw_, result.levels, mosaic_, options_.settings, library::Timing::none,
                                   analysis_budget(raw_, options_));
  render(analysis);
  result.seconds.reconstruct = stopwatch.lap();
  if (options_.format.mask || picture_side_ > 0) draw(analysis.mask());
}

/// Rebuilds the mosaic in place so that it fits the output, and notes how.
void Frame::render(const library::Analysis& analysis) {
  const Format& format = options_.format;
  const Depth depth =
      format.depth.value_or(raw_.has_floats() || !format.is_dng() ? Depth::float_32 : Depth::integer_16);
  float ceiling = depth == Depth::integer_16 ? ceiling_for_16_bits(raw_, result.levels) : 0;
  if (format.headroom) ceiling = peak_for_headroom(raw_, *format.headroom);
  analysis.render(mosaic_, options_.settings, ceiling);
  unclip_report report = analysis.report();
  // Compression sets in below the ceiling, so a peak just under it was bent without need. But all frames of a sequence
  // must be bent alike.
  const bool may_lift_ceiling = !format.headroom && report.highest_uncompressed <= ceiling;
  if (may_lift_ceiling && report.highest_rebuilt < report.highest_uncompressed) {
    subtract_black(raw_, mosaic_, options_.threads);
    analysis.render(mosaic_, options_.settings);
    report = analysis.report();
  }
  result.is_compressed = report.highest_rebuilt < report.highest_uncompressed;
  result.scale = choose_scale(raw_, format.headroom ? ceiling : peak_to_hold(report), depth);
  std::ranges::copy(report.clipped, result.clipped.begin());
  result.solver = report.solver;
  result.rolloff_gain = report.rolloff_gain;
}

/// An editor cuts at white after it has applied the gain maps, and a file of floats may hold more than its own white.
float Frame::peak_to_hold(const unclip_report& report) const {
  const float peak = std::max(report.highest_rebuilt,
                              highest_straightened(raw_, result.levels, static_cast<float>(report.rolloff_gain)));
  if (peak > 0 && !raw_.opcodes.gain_maps.empty()) return std::max(peak, highest_finite(with_gain_maps(raw_, mosaic_)));
  const float highest = raw_.has_floats() ? highest_finite(mosaic_) : 0;
  return highest > static_cast<float>(raw_.white) ? std::max(peak, highest) : peak;
}

void Frame::draw(const Plane<float>& clipped_channels) {
  const int threads = options_.threads;
  if (options_.format.mask) mask_ = draw_mask(raw_, mosaic_, clipped_channels, 1, threads);
  if (picture_side_ == 0) return;
  const Light before = thumbnail(raw_, subtract_black(raw_, threads), picture_side_, threads);
  pictures =
      encode_pictures(before, thumbnail(raw_, mosaic_, picture_side_, threads), raw_.camera.orientation,
                      draw_mask(raw_, mosaic_, clipped_channels, thumbnail_block(raw_, picture_side_ / 2), threads));
}

void Frame::write(const std::filesystem::path& output) {
  Stopwatch stopwatch;
  const Format& format = options_.format;
  raw_.metadata.main[tag::software] = Tag::of_text(software_and_settings(options_));
  if (format.mask) {
    write_picture(std::filesystem::path(output).replace_extension(".mask.png"), std::exchange(mask_, {}),
                  label_of(raw_));
  }
  if (format.sidecar && !write_sidecar(output, *format.sidecar, raw_, result.scale)) {
    result.warnings.push_back(sidecar_path(output, *format.sidecar).string() +
                              " is there already, and is left as it is");
  }
  if (format.is_dng()) {
    if (raw_.opcodes.maps_values && result.scale.headroom > 0) {
      result.warnings.emplace_back("an opcode that maps values is carried over, though the values' scale has changed");
    }
    write_dng(output, raw_, mosaic_, result.scale, options_.threads);
  } else {
    if (!raw_.opcodes.others.empty()) {
      result.warnings.push_back(fmt::format("these opcodes are not applied: {}", fmt::join(raw_.opcodes.others, ", ")));
    }
    write_developed(output, raw_, with_gain_maps(raw_, std::move(mosaic_)), *format.colour_space, format.exposure,
                    options_.threads);
  }
  result.seconds.write = stopwatch.lap();
}

}  // namespace unclip
