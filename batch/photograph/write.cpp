#include "batch/photograph/write.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "batch/photograph/device_or_cpu.h"
#include "files/develop/develop.h"
#include "files/develop/thumbnail.h"
#include "files/develop/write_developed.h"
#include "files/dng/write_dng.h"
#include "files/pictures/mask_picture.h"
#include "plugin/api/handles.h"

namespace unclip::batch {
namespace {

/// Over the input's white. Frames that are given one headroom, as those of a sequence are, get one peak too.
float peak_to_show(const Format& format, const files::Raw& raw, const files::Mosaic& mosaic, int threads,
                   const Result& result) {
  if (format.scale.headroom) return std::exp2(*format.scale.headroom);
  if (std::ranges::max(result.clipped) == 0) return 0;
  return files::peak_of(thumbnail(raw, mosaic, files::overview_side, threads)) /
         std::exp2(raw.camera.baseline_exposure);
}

void write_sidecars(const Placement& placement, const Format& format, const files::Raw& raw,
                    const files::Mosaic& mosaic, int threads, Result& result) {
  const bool is_kept = placement.state == Placement::is_kept;
  std::optional<float> peak;
  for (const files::Editor editor : files::all_editors) {
    const files::SidecarState state = files::sidecar_state(placement.output, editor);
    if (state == files::SidecarState::edited && !is_kept) {
      result.warnings.push_back(
          fmt::format("{} is the user's own, and is left as it is; the DNG has {:.2f} stops of headroom",
                      sidecar_path(placement.output, editor).string(), result.scale.headroom));
    } else if (state == files::SidecarState::absent ? format.wants_sidecar(editor) : !is_kept) {
      if (!peak) peak = peak_to_show(format, raw, mosaic, threads, result);
      write_sidecar(placement.output, editor, raw, result.scale, *peak);
    }
  }
}

/// The light would have to be moved to a GPU and back, so only a device that was named is used.
files::Finished finish_on_any_device(const files::Light& light, const files::Tone& tone, const Options& options,
                                     const Means& means, Result& result) {
  files::Finished finished;
  const auto finish_on = [&](const library::Device& device) {
    plugin::SharedDevice& shared = *device.handle()->shared;
    const std::scoped_lock lock(shared.turn);
    finished = finish(shared.device, light, tone, *options.format.colour_space,
                      options.format.hdr ? files::Range::high : files::Range::standard);
  };
  if (!options.device.starts_with("opencl") || !try_on_device(options, means, result.warnings, finish_on))
    finish_on(library::Device("cpu", means.turn.threads()));
  return finished;
}

void develop_and_write(const files::Destination& destination, const Options& options, const Means& means,
                       const files::Raw& raw, files::Mosaic mosaic, Result& result) {
  const Format& format = options.format;
  const files::ColourSpace& space = *format.colour_space;
  const int threads = means.turn.threads();
  if (!raw.opcodes.others.empty())
    result.warnings.push_back(fmt::format("these opcodes are not applied: {}", fmt::join(raw.opcodes.others, ", ")));
  const auto develop = [&](float exposure) {
    return files::develop(raw, files::with_gains(raw, std::move(mosaic)), space, exposure, threads);
  };
  if (!format.is_finished()) return write_developed(destination, raw, develop(format.look.exposure), space);

  const files::Tone tone = choose_tone(raw, thumbnail(raw, mosaic, files::overview_side, threads), format.look);
  const files::Finished finished = finish_on_any_device(develop(0), tone, options, means, result);
  write_developed(destination, raw, finished, space);
}

}  // namespace

bool needs_mask(const Placement& placement, const Format& format) {
  return format.mask || (placement.state == Placement::is_replaced && origin_of(mask_path(placement.output)));
}

void write_outputs(const Placement& placement, const Options& options, const Means& means, files::Raw& raw,
                   Rebuilt rebuilt, Result& result) {
  const Format& format = options.format;
  const int threads = means.turn.threads();
  record_origin(placement.origin, raw.metadata.main);
  if (needs_mask(placement, format)) {
    write_picture({mask_path(placement.output)},
                  files::draw_mask(raw, rebuilt.mosaic, rebuilt.clipped_channels, 1, threads), files::label_of(raw));
  }
  rebuilt.clipped_channels = {};
  const auto add_sidecars = [&] {
    if (format.is_dng()) write_sidecars(placement, format, raw, rebuilt.mosaic, threads, result);
  };
  if (placement.state == Placement::is_kept) return add_sidecars();

  files::Destination destination = {placement.output, placement.state == Placement::is_replaced};
  destination.before_commit = add_sidecars;
  if (!format.is_dng()) return develop_and_write(destination, options, means, raw, std::move(rebuilt.mosaic), result);
  if (raw.opcodes.maps_values && result.scale.headroom > 0)
    result.warnings.emplace_back("an opcode that maps values is carried over, though the values' scale has changed");
  write_dng(destination, raw, rebuilt.mosaic, result.scale, threads);
}

}  // namespace unclip::batch
