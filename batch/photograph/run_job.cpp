#include "batch/photograph/run_job.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/outputs/memo.h"
#include "batch/photograph/device_or_cpu.h"
#include "batch/photograph/write.h"
#include "batch/report/regions.h"
#include "batch/stopwatch.h"
#include "files/sidecars/carry_labels.h"

namespace unclip::batch {
namespace {

constexpr double least_clipped_share = 2e-5;  // for --only-clipped: a spot 25 photosites wide in 24 million
constexpr const char* nothing_to_rebuild = "too little is clipped to be worth rebuilding";

Rebuilt rebuild_on_any_device(const files::Photograph& photograph, Settings settings, const Options& options,
                              bool wants_mask, const Means& means, Result& result) {
  Stopwatch stopwatch;
  std::optional readings = subtract_black(photograph.raw, means.turn.threads());  // before other files wait for it
  result.seconds.read += stopwatch.lap();
  Rebuilt rebuilt;
  const auto rebuild_on = [&](const library::Device& device) {
    if (!readings) readings = subtract_black(photograph.raw, means.turn.threads());  // a failed device has spoilt them
    rebuilt = rebuild(device, photograph, *std::exchange(readings, std::nullopt), settings, options.format, wants_mask,
                      means.turn.threads(), result);
  };
  if (try_on_device(options, means, result.warnings, rebuild_on)) return rebuilt;
  // Beside other files, a factor that does not fit is a reason to wait for them, and none to take a slower route.
  // Without double precision no route can be fixed beforehand.
  if (!means.turn.is_alone && settings.solver == UNCLIP_SOLVER_AUTO && !options.hides_double)
    settings.solver = UNCLIP_SOLVER_CHOLESKY;
  rebuild_on(library::Device("cpu", means.turn.threads(), options.hides_double));
  return rebuilt;
}

std::string unclipped_fact(const Origin& origin) {
  return fmt::format("unclipped {} {} {}", origin.source, origin.flags, origin.algorithm);
}

}  // namespace

Result run_job(Job& job, const Placement& placement, const Options& options, const Means& means) {
  Result result;
  const auto skip = [&](const std::string& reason) {
    job.output = placement.output;
    job.skip(reason);
    return result;
  };
  const bool may_pass_over = options.wants_only_clipped && placement.state == Placement::is_new;
  if (may_pass_over && is_remembered(unclipped_fact(placement.origin))) return skip(nothing_to_rebuild);
  if (placement.reason_to_skip && !means.picture_sizes)
    return skip(*placement.reason_to_skip);  // a page shows it all the same

  Stopwatch stopwatch;
  const Settings settings = settings_of(job, options);
  files::Photograph photograph = files::read_photograph(job.input, settings.clip_levels, {}, means.turn.threads());
  files::Raw& raw = photograph.raw;
  for (int colour = 0; colour < 3; ++colour)
    result.clip_levels[colour] = photograph.levels.colours[colour].count * raw.count_value;
  result.warnings = raw.warnings;
  result.seconds.read = stopwatch.lap();

  const bool wants_mask = means.picture_sizes || needs_mask(placement, options.format);
  Rebuilt rebuilt = rebuild_on_any_device(photograph, settings, options, wants_mask, means, result);
  if (may_pass_over && std::ranges::max(result.clipped) < least_clipped_share) {
    remember(unclipped_fact(placement.origin));
    return skip(nothing_to_rebuild);
  }
  if (means.picture_sizes) {
    result.pictures = draw_before_and_after(raw, rebuilt.mosaic, rebuilt.clipped_channels, options.format.look,
                                            *means.picture_sizes, means.turn.threads());
    result.doubts = find_doubts(photograph, rebuilt.clipped_channels);
  }
  if (placement.reason_to_skip) return skip(*placement.reason_to_skip);

  stopwatch.lap();
  files::carry_labels(job.input, raw, result.warnings);
  write_outputs(placement, options, means, raw, std::move(rebuilt), result);
  result.seconds.write = stopwatch.lap();
  job.output = placement.output;
  return result;
}

}  // namespace unclip::batch
