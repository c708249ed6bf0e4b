#include "batch/photograph/write.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/develop/write_developed.h"
#include "files/dng/write_dng.h"
#include "files/pictures/mask_picture.h"

namespace unclip::batch {
namespace {

void write_sidecars(const Placement& placement, const Format& format, const files::Raw& raw, Result& result) {
  const bool is_kept = placement.state == Placement::is_kept;
  for (const files::Editor editor : files::all_editors) {
    const files::SidecarState state = files::sidecar_state(placement.output, editor);
    if (state == files::SidecarState::edited && !is_kept) {
      result.warnings.push_back(
          fmt::format("{} is the user's own, and is left as it is; the DNG has {:.2f} stops of headroom",
                      sidecar_path(placement.output, editor).string(), result.scale.headroom));
    } else if (state == files::SidecarState::absent ? editor == format.sidecar : !is_kept) {
      write_sidecar(placement.output, editor, raw, result.scale);
    }
  }
}

void write_output(const files::Destination& destination, const Format& format, const files::Raw& raw,
                  files::Mosaic mosaic, int threads, Result& result) {
  if (format.is_dng()) {
    if (raw.opcodes.maps_values && result.scale.headroom > 0)
      result.warnings.emplace_back("an opcode that maps values is carried over, though the values' scale has changed");
    write_dng(destination, raw, mosaic, result.scale, threads);
    return;
  }
  if (!raw.opcodes.others.empty())
    result.warnings.push_back(fmt::format("these opcodes are not applied: {}", fmt::join(raw.opcodes.others, ", ")));
  write_developed(destination, raw, files::with_gains(raw, std::move(mosaic)), *format.colour_space, format.exposure,
                  threads);
}

}  // namespace

bool needs_mask(const Placement& placement, const Format& format) {
  return format.mask || (placement.state == Placement::is_replaced && origin_of(mask_path(placement.output)));
}

void write_outputs(const Placement& placement, const Format& format, files::Raw& raw, Rebuilt rebuilt, int threads,
                   Result& result) {
  record_origin(placement.origin, raw.metadata.main);
  if (needs_mask(placement, format)) {
    write_picture({mask_path(placement.output)},
                  files::draw_mask(raw, rebuilt.mosaic, rebuilt.clipped_channels, 1, threads), files::label_of(raw));
  }
  rebuilt.clipped_channels = {};
  if (format.is_dng()) write_sidecars(placement, format, raw, result);
  if (placement.state == Placement::is_kept) return;
  write_output({placement.output, placement.state == Placement::is_replaced}, format, raw, std::move(rebuilt.mosaic),
               threads, result);
}

}  // namespace unclip::batch
