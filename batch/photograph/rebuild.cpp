#include "batch/photograph/rebuild.h"

#include <algorithm>

#include "batch/stopwatch.h"

namespace unclip::batch {
namespace {

/// The value that white must lie above. An editor cuts there after it has applied the file's gains, and a file of
/// floats may hold more than its own white.
float peak_to_hold(const files::Photograph& photograph, const files::Mosaic& mosaic, const unclip_report& report) {
  const auto& [raw, levels] = photograph;
  const float straightened = report.rolloff_gain > 1 ? static_cast<float>(report.rolloff_gain) * levels.highest() : 0;
  const float peak = std::max(report.highest_rebuilt, straightened);
  if (peak > 0 && !raw.opcodes.gains.empty())
    return std::max(peak, files::highest_value(files::with_gains(raw, mosaic)));
  if (peak > 0 && levels.shading.width() > 0) return files::highest_value(mosaic);
  const float highest = raw.has_floats() ? files::highest_value(mosaic) : 0;
  return highest > raw.span() ? std::max(peak, highest) : peak;
}

}  // namespace

Rebuilt rebuild(const library::Device& device, const files::Photograph& photograph, files::Mosaic readings,
                const Settings& settings, const Format& format, bool wants_mask, int threads, Result& result) {
  Stopwatch stopwatch;
  const library::Analysis analysis(device, photograph, readings, settings);
  const double analysing = stopwatch.lap();
  Rebuilt rebuilt = rebuild(analysis, photograph, std::move(readings), settings, format, wants_mask, threads, result);
  result.device = device.name();
  result.seconds.reconstruct += analysing;
  return rebuilt;
}

Rebuilt rebuild(const library::Analysis& analysis, const files::Photograph& photograph, files::Mosaic readings,
                const Settings& settings, const Format& format, bool wants_mask, int threads, Result& result) {
  const files::Raw& raw = photograph.raw;
  Stopwatch stopwatch;
  Rebuilt rebuilt = {std::move(readings)};
  unclip_report report = analysis.report();

  files::ScaleWishes wishes = format.scale;
  if (!format.is_dng()) wishes.depth = files::Depth::float_32;
  const files::Room room =
      files::plan_room(raw, std::ranges::max(report.clipped) > 0 ? photograph.reach() : files::Reach(), wishes);
  analysis.render(rebuilt.mosaic, settings, room.ceiling);
  report = analysis.report();
  // Compression sets in below the ceiling, so a peak just under it was bent without need. But all frames of a sequence
  // must be bent alike.
  if (!wishes.headroom && report.highest_rebuilt < report.highest_uncompressed &&
      report.highest_uncompressed <= room.ceiling) {
    subtract_black(raw, rebuilt.mosaic, threads);
    analysis.render(rebuilt.mosaic, settings);
    report = analysis.report();
  }

  result.scale =
      wishes.headroom
          ? files::scale_for_headroom(raw, *wishes.headroom, room.depth)
          : scale_for_peak(raw, std::min(peak_to_hold(photograph, rebuilt.mosaic, report), room.highest_peak),
                           room.depth);
  result.is_compressed = report.highest_rebuilt < report.highest_uncompressed;
  std::ranges::copy(report.clipped, result.clipped.begin());
  result.solver = report.solver;
  result.rolloff_gain = report.rolloff_gain;
  result.seconds.reconstruct = stopwatch.lap();
  if (wants_mask) rebuilt.clipped_channels = analysis.mask();
  return rebuilt;
}

}  // namespace unclip::batch
