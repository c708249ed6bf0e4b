#include "pipeline/analysis.h"

#include <algorithm>
#include <functional>

#include "pipeline/estimate.h"
#include "pipeline/stages/response.h"
#include "plugin/api/arguments.h"
#include "plugin/api/handles.h"
#include "plugin/api/monitor.h"
#include "plugin/api/sensor.h"
#include "plugin/api/status.h"

using namespace unclip;
using namespace unclip::plugin;

namespace {

Traffic operator-(Traffic after, Traffic before) {
  return {after.launches - before.launches, after.uploaded_bytes - before.uploaded_bytes,
          after.downloaded_bytes - before.downloaded_bytes};
}

pipeline::AnalysisOptions read_options(const unclip_analysis_options& options) {
  require(options.solver >= UNCLIP_SOLVER_AUTO && options.solver <= UNCLIP_SOLVER_PCG, "options->solver is unknown");
  require(options.algorithm >= 0 && options.algorithm <= UNCLIP_ALGORITHM,
          "options->algorithm is unknown: this library's newest is " + std::to_string(UNCLIP_ALGORITHM));
  constexpr std::array methods = {pipeline::Method::automatic, pipeline::Method::cholesky, pipeline::Method::qr,
                                  pipeline::Method::pcg};
  return {.method = methods[options.solver], .corrects_rolloff = options.keep_rolloff == 0};
}

std::size_t plane_bytes(const View& view) { return footprint(sizeof(float) * view.row_values() * view.area.height); }

/// Of `view` it reads only the shape.
unclip_analysis* analyse_frame(unclip_device* device, const unclip_sensor* sensor, const View& view,
                               const unclip_analysis_options* options, bool keeps_tiles,
                               const std::function<pipeline::DevicePlane(Device&)>& bring_readings) {
  const std::shared_ptr<SharedDevice> shared = required(device, "device").shared;
  const unclip_analysis_options settings = or_defaults(options);
  const pipeline::Sensor properties = read_sensor(sensor, view, settings.clip_threshold);
  const pipeline::AnalysisOptions choices = read_options(settings);

  const std::scoped_lock turn(shared->turn);
  Device& chosen = shared->device;
  const Traffic before = chosen.traffic();
  chosen.memory().reset_peak();
  const OpenAccount open(settings.host_memory_bytes ? std::make_shared<MemoryAccount>(settings.host_memory_bytes)
                                                    : MemoryAccount::current());
  Monitor monitor(chosen, settings.progress, settings.progress_user);
  pipeline::StageClock clock(chosen, settings.time_stages != 0, [&] { monitor.end_stage(); });

  pipeline::DevicePlane readings = bring_readings(chosen);
  std::optional<pipeline::GainField> gains;
  if (settings.gain_map) {
    gains.emplace(chosen, copy_plane(chosen, read_view(settings.gain_map, "options->gain_map")), properties,
                  readings.width, readings.height);
    readings = gains->remove(0, 0, readings);
  }
  clock.finish("upload");
  auto result = std::make_unique<unclip_analysis>(
      unclip_analysis{shared, view, settings.clip_threshold, std::move(gains),
                      pipeline::analyse(chosen, properties, readings, choices, clock)});
  if (keeps_tiles && !chosen.shares_host_memory() && !result->gains && !result->analysis.rolloff)
    result->kept_tiles = pack_on_device(chosen, result->analysis.brightness, readings);
  chosen.finish();  // so that this call, and no later one, reports a failure of the last kernel
  monitor.end_analysis();

  result->traffic = chosen.traffic() - before;
  result->peak_bytes = chosen.memory().peak();
  for (const auto& [name, seconds] : clock.times()) result->stages.push_back({name, seconds});
  result->timed_stages = result->stages.size();
  result->stages.reserve(result->timed_stages + render_stages);  // so that no report's pointer goes stale
  return result.release();
}

}  // namespace

unclip_status unclip_estimate_memory(const unclip_device* device, const unclip_view* frame,
                                     const unclip_analysis_options* options, unclip_estimate* estimate) {
  return guarded([&] {
    const Device& chosen = required(device, "device").shared->device;
    const View shape = read_shape(frame, "frame");
    const unclip_analysis_options settings = or_defaults(options);
    auto [host, buffers] =
        pipeline::bound_analysis(chosen, read_options(settings).method, shape.area.width, shape.area.height);
    if (chosen.shares_host_memory()) {
      host += buffers;
    } else {
      buffers += plane_bytes(shape);
    }
    const std::size_t for_gains =
        settings.gain_map ? plane_bytes(shape) + plane_bytes(read_shape(settings.gain_map, "options->gain_map")) : 0;
    sized(estimate, "estimate") = {sizeof *estimate, host + (chosen.shares_host_memory() ? for_gains : 0),
                                   buffers + for_gains};
  });
}

unclip_status unclip_analyse(unclip_device* device, const unclip_sensor* sensor, const unclip_view* frame,
                             const unclip_analysis_options* options, unclip_analysis** analysis) {
  return guarded([&] {
    required(analysis, "analysis") = nullptr;
    const View view = read_view(frame, "frame");
    *analysis =
        analyse_frame(device, sensor, view, options, false, [&](Device& chosen) { return borrow_plane(chosen, view); });
  });
}

unclip_status unclip_analyse_counts(unclip_device* device, const unclip_sensor* sensor, const unclip_view* counts,
                                    const unclip_view* black, const unclip_analysis_options* options,
                                    unclip_analysis** analysis) {
  return guarded([&] {
    required(analysis, "analysis") = nullptr;
    const auto frame = read_view<std::uint16_t>(counts, "counts");
    const View pattern = read_view(black, "black");
    require(pattern.channels == frame.channels, "black->channels differs from counts->channels");
    const View shape = {nullptr, nullptr, 0, 0, frame.area, frame.row_values(), frame.channels};
    *analysis = analyse_frame(device, sensor, shape, options, true, [&](Device& chosen) {
      return subtract_black(chosen, copy_values(chosen, frame), frame.area.height, copy_plane(chosen, pattern));
    });
  });
}

unclip_status unclip_analysis_set_balance(unclip_analysis* analysis, const unclip_sensor* sensor) {
  return guarded([&] {
    unclip_analysis& handle = required(analysis, "analysis");
    const pipeline::Sensor now = read_sensor(sensor, handle.frame, handle.clip_threshold);
    const std::scoped_lock turn(handle.shared->turn);
    rebalance(handle.analysis, now);
    handle.kept_tiles = {};
  });
}

unclip_status unclip_analysis_report(const unclip_analysis* analysis, unclip_report* report) {
  return guarded([&] {
    const unclip_analysis& handle = required(analysis, "analysis");
    unclip_report& result = sized(report, "report");
    const std::scoped_lock turn(handle.shared->turn);
    std::ranges::copy(handle.analysis.clipped_shares, result.clipped);
    result.solver = handle.analysis.route.c_str();
    result.rolloff_gain = handle.analysis.rolloff ? pipeline::rolloff_gain(*handle.analysis.rolloff) : 1;
    result.chroma_unknowns = handle.analysis.chroma.unknowns;
    result.dome_unknowns = handle.analysis.dome_unknowns;
    result.launches = handle.traffic.launches;
    result.uploaded_bytes = handle.traffic.uploaded_bytes;
    result.downloaded_bytes = handle.traffic.downloaded_bytes;
    result.peak_device_bytes = handle.peak_bytes;
    result.stages = handle.stages.data();
    result.stage_count = handle.stages.size();
    result.highest_rebuilt = handle.peaks.rebuilt;
    result.highest_uncompressed = handle.peaks.uncompressed;
    result.render_downloaded_bytes = handle.render_downloaded_bytes;
    result.algorithm = UNCLIP_ALGORITHM;
  });
}

void unclip_analysis_free(unclip_analysis* analysis) { delete analysis; }
