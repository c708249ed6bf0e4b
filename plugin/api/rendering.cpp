#include <algorithm>
#include <limits>

#include "kernels/runtime/cpu/parallel.h"
#include "pipeline/stages/compose.h"
#include "plugin/api/arguments.h"
#include "plugin/api/handles.h"
#include "plugin/api/status.h"

using namespace unclip;
using namespace unclip::plugin;

namespace {

pipeline::Look read_look(const unclip_render_options& options) {
  const auto [size, ceiling, extra_strength, flat_colour, grain] = options;
  require_between("options->ceiling", ceiling, 0, std::numeric_limits<float>::max());
  require_between("options->extra_strength", extra_strength, -1, 3);
  require_between("options->flat_colour", flat_colour, 0, 1);
  require_between("options->grain", grain, 0, 4);
  return {ceiling > 0 ? ceiling : std::numeric_limits<float>::max(), 1 + extra_strength, flat_colour, grain};
}

View read_output(const unclip_analysis& handle, const unclip_view* output, int channels) {
  const View view = read_view(output, "output");
  require(view.channels == channels, "output->channels is not " + std::to_string(channels));
  require(handle.frame.covers(view.area), "output reaches outside the analysed frame");
  return view;
}

void copy_on_host(const View& source, const View& target, int threads) {
  if (source.host_row(0) == target.host_row(0)) return;
  parallel_for(threads, target.area.height, 64, [&](int first, int last, int) {
    for (int y = first; y < last; ++y) std::copy_n(source.host_row(y), target.row_values(), target.host_row(y));
  });
}

/// From the sensor's coordinates to those of the analysed frame.
pipeline::Area in_frame(const unclip_analysis& handle, pipeline::Area area) {
  return {area.x - handle.frame.area.x, area.y - handle.frame.area.y, area.width, area.height};
}

bool is_unclipped(const unclip_analysis& handle) { return handle.analysis.brightness.tiles.empty(); }

pipeline::Peaks rebuild_plane(const unclip_analysis& handle, const pipeline::Look& look, pipeline::Area area,
                              pipeline::DevicePlane& readings) {
  Device& device = handle.shared->device;
  const auto [x, y, width, height] = in_frame(handle, area);
  if (!handle.gains) return pipeline::compose(device, handle.analysis, look, x, y, readings);
  pipeline::DevicePlane plain = handle.gains->remove(x, y, readings);
  const pipeline::Peaks peaks = pipeline::compose(device, handle.analysis, look, x, y, plain);
  handle.gains->restore(x, y, plain, readings);
  return peaks;
}

// `rebuild` works on a plane in place. The host's pixels go to a device with memory of its own only when something is
// clipped.
void render_view(const unclip_analysis& handle, const View& source, const View& target, pipeline::StageClock& clock,
                 const auto& rebuild) {
  Device& device = handle.shared->device;
  const bool stays = source.values && target.values && (device.shares_host_memory() || is_unclipped(handle));
  if (stays) copy_on_host(source, target, device.threads());
  if (stays && is_unclipped(handle)) return clock.finish("render");

  pipeline::DevicePlane plane = stays ? borrow_plane(device, target) : copy_plane(device, source);
  clock.finish("upload again");
  if (!is_unclipped(handle)) rebuild(plane);
  clock.finish("render");
  if (!stays) store_plane(device, plane, target);
  clock.finish("download");
}

/// Moves only the tiles that change, if the host's pixels would otherwise all travel. A roll-off changes readings
/// outside them, and a gain map is taken out of whole planes.
bool render_packed(const unclip_analysis& handle, const pipeline::Look& look, const View& source, const View& target,
                   bool is_analysed_frame, pipeline::StageClock& clock) {
  Device& device = handle.shared->device;
  if (device.shares_host_memory() || !source.values || !target.values) return false;
  if (is_unclipped(handle) || handle.analysis.rolloff || handle.gains) return false;
  const pipeline::Rendering place = {in_frame(handle, target.area), static_cast<int>(target.stride), target.channels};
  pipeline::PackedTiles tiles(handle.analysis.brightness, {target.host_row(0), place});
  if (!tiles.are_smaller_than_plane()) return false;

  copy_on_host(source, target, device.threads());
  is_analysed_frame&& handle.kept_tiles.size() > 0 ? tiles.copy(handle.kept_tiles) : tiles.upload(device);
  clock.finish("upload again");
  handle.peaks = compose(device, handle.analysis, look, tiles);
  clock.finish("render");
  tiles.download();
  clock.finish("download");
  return true;
}

/// Takes the device's turn, and leaves the figures for the report.
void render_in_turn(const unclip_analysis& handle, const unclip_view* input, const View& target, const auto& render) {
  const View source = read_view(input, "input");
  require(source.channels == target.channels, "input->channels differs from output->channels");
  require(source.covers(target.area), "input does not cover output");

  const std::scoped_lock turn(handle.shared->turn);
  Device& device = handle.shared->device;
  const std::uint64_t downloaded_before = device.traffic().downloaded_bytes;
  pipeline::StageClock clock(device, handle.timed_stages > 0);
  render(source.part(target.area), clock);
  handle.render_downloaded_bytes = device.traffic().downloaded_bytes - downloaded_before;
  handle.stages.resize(handle.timed_stages);
  for (const auto& [name, seconds] : clock.times()) handle.stages.push_back({name, seconds});
}

unclip_status render_photosites(const unclip_analysis* analysis, const unclip_render_options* options,
                                const unclip_view* input, const unclip_view* output, bool is_analysed_frame) {
  return guarded([&] {
    const unclip_analysis& handle = required(analysis, "analysis");
    const View target = read_output(handle, output, handle.frame.channels);
    require(!is_analysed_frame || target.covers(handle.frame.area), "frame is only a part of the analysed one");
    const pipeline::Look look = read_look(or_defaults(options));
    render_in_turn(handle, input, target, [&](const View& source, pipeline::StageClock& clock) {
      if (render_packed(handle, look, source, target, is_analysed_frame, clock)) return;
      render_view(handle, source, target, clock, [&](pipeline::DevicePlane& plane) {
        handle.peaks = rebuild_plane(handle, look, target.area, plane);
      });
    });
  });
}

/// The last pixel of a row or a column may reach over the frame's edge, but must begin within it.
bool lies_in_downscaled_frame(pipeline::Area part, pipeline::Area frame, float scale) {
  const auto begins_within = [&](int pixel, int size) {
    return static_cast<float>(pixel) * scale < static_cast<float>(size);
  };
  return part.x >= 0 && part.y >= 0 && begins_within(part.x + part.width - 1, frame.width) &&
         begins_within(part.y + part.height - 1, frame.height);
}

unclip_status render_mask(const unclip_analysis* analysis, pipeline::Mask kind, const unclip_view* output) {
  return guarded([&] {
    const unclip_analysis& handle = required(analysis, "analysis");
    const View target = read_output(handle, output, 1);
    const auto [x, y, width, height] = in_frame(handle, target.area);

    const std::scoped_lock turn(handle.shared->turn);
    Device& device = handle.shared->device;
    const bool stays = target.values && device.shares_host_memory();
    pipeline::DevicePlane mask = stays ? borrow_plane(device, target) : pipeline::new_plane(device, width, height, 1);
    draw_mask(device, handle.analysis, kind, x, y, mask);
    if (!stays) store_plane(device, mask, target);
  });
}

}  // namespace

unclip_status unclip_render(const unclip_analysis* analysis, const unclip_render_options* options,
                            const unclip_view* input, const unclip_view* output) {
  return render_photosites(analysis, options, input, output, false);
}

unclip_status unclip_render_in_place(const unclip_analysis* analysis, const unclip_render_options* options,
                                     const unclip_view* frame) {
  return render_photosites(analysis, options, frame, frame, true);
}

unclip_status unclip_render_preview(const unclip_analysis* analysis, const unclip_render_options* options, float scale,
                                    const unclip_view* input, const unclip_view* output) {
  return guarded([&] {
    const unclip_analysis& handle = required(analysis, "analysis");
    const View target = read_view(output, "output");
    require_between("scale", scale, 2, 1 << 20);
    require(lies_in_downscaled_frame(target.area, handle.frame.area, scale),
            "output reaches outside the downscaled frame");
    const pipeline::Look look = read_look(or_defaults(options));
    render_in_turn(handle, input, target, [&](const View& source, pipeline::StageClock& clock) {
      render_view(handle, source, target, clock, [&](pipeline::DevicePlane& plane) {
        handle.previewer.raise(handle.shared->device, handle.analysis, handle.gains ? &*handle.gains : nullptr, look,
                               scale, target.area.x, target.area.y, plane);
      });
    });
  });
}

unclip_status unclip_render_mask(const unclip_analysis* analysis, const unclip_view* output) {
  return render_mask(analysis, pipeline::Mask::clipped_channels, output);
}

unclip_status unclip_render_certainty(const unclip_analysis* analysis, const unclip_view* output) {
  return render_mask(analysis, pipeline::Mask::certainty, output);
}
