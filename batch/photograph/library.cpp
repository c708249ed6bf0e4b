#include "batch/photograph/library.h"

#include <algorithm>
#include <stdexcept>

#include "kernels/runtime/error.h"

namespace unclip::batch::library {
namespace {

template <typename Struct>
Struct blank() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

unclip_analysis_options analysis_options(const unclip_view* gain_map, const Settings& settings, Timing timing) {
  auto options = blank<unclip_analysis_options>();
  options.clip_threshold = settings.clip_threshold;
  options.keep_rolloff = settings.keeps_rolloff;
  options.solver = settings.solver;
  options.time_stages = timing == Timing::each_stage;
  options.gain_map = gain_map;
  return options;
}

bool is_counts_less_a_pattern(const files::Raw& raw) {
  return raw.channels == 1 && !raw.has_floats() && raw.black.rows.empty() && raw.black.columns.empty();
}

AnalysisHandle analyse_counts(const Device& device, const unclip_sensor& sensor, const files::Raw& raw,
                              const unclip_analysis_options& options) {
  const unclip_view counts = {.size = sizeof counts,
                              .data = const_cast<std::uint16_t*>(raw.counts.values().data()),
                              .width = raw.visible.width,
                              .height = raw.visible.height,
                              .row_bytes = raw.counts.width() * sizeof(std::uint16_t),
                              .column = raw.visible.x,
                              .row = raw.visible.y};
  const unclip_view black = view_of(raw.black.pattern, 1);
  unclip_analysis* analysis = nullptr;
  check(unclip_analyse_counts(device.handle(), &sensor, &counts, &black, &options, &analysis));
  return {analysis, unclip_analysis_free};
}

}  // namespace

void check(unclip_status status) {
  if (status == UNCLIP_OUT_OF_MEMORY) throw OutOfMemory(unclip_error_message());
  if (status != UNCLIP_OK) throw Failure(status);
}

unclip_render_options options_of(const Settings& look, float ceiling) {
  if (!(look.strength >= 0 && look.strength <= 4)) throw std::invalid_argument("strength must lie between 0 and 4");
  return {sizeof(unclip_render_options), ceiling, look.strength - 1, look.flat_colour, look.grain};
}

unclip_view view_of(const files::Mosaic& mosaic, int channels) {
  auto view = blank<unclip_view>();
  view.data = const_cast<float*>(mosaic.values().data());  // inputs and outputs share one type of view
  view.width = mosaic.width() / channels;
  view.channels = channels;
  view.height = mosaic.height();
  return view;
}

unclip_sensor sensor_of(const files::Photograph& photograph) {
  const auto& [raw, levels] = photograph;
  auto sensor = blank<unclip_sensor>();
  sensor.period = raw.filter.width();
  for (int y = 0; y < raw.filter.height(); ++y) std::ranges::copy(raw.filter.row(y), sensor.filter[y]);
  std::ranges::transform(levels.colours, sensor.clip, &files::ClipLevel::value);
  std::ranges::copy(raw.camera.neutral, sensor.neutral);
  return sensor;
}

std::vector<unclip_device_info> list_devices() {
  std::vector<unclip_device_info> devices;
  for (int index = 0;; ++index) {
    auto info = blank<unclip_device_info>();
    const unclip_status status = unclip_device_list(index, &info);
    if (status == UNCLIP_NO_DEVICE) return devices;
    check(status);
    devices.push_back(info);
  }
}

Device::Device(const std::string& name, int threads, bool hides_double, std::size_t memory_bytes) {
  auto options = blank<unclip_device_options>();
  options.name = name.c_str();
  options.threads = threads;
  options.hide_double = hides_double;
  options.memory_bytes = memory_bytes;
  unclip_device* device = nullptr;
  check(unclip_device_open(&options, &device));
  handle_.reset(device);
}

std::string Device::name() const {
  auto info = blank<unclip_device_info>();
  check(unclip_device_describe(handle(), &info));
  return info.name;
}

AnalysisHandle analyse(const Device& device, const unclip_sensor& sensor, const unclip_view& frame,
                       const unclip_view* gain_map, const Settings& settings, Timing timing) {
  const unclip_analysis_options options = analysis_options(gain_map, settings, timing);
  unclip_analysis* analysis = nullptr;
  check(unclip_analyse(device.handle(), &sensor, &frame, &options, &analysis));
  return {analysis, unclip_analysis_free};
}

Analysis::Analysis(const Device& device, const files::Photograph& photograph, const files::Mosaic& mosaic,
                   const Settings& settings, Timing timing)
    : frame_(view_of(mosaic, photograph.raw.channels)) {
  const pipeline::Shading& shading = photograph.levels.shading;
  const unclip_view gains = {.size = sizeof gains,
                             .data = const_cast<files::Rgb*>(shading.values().data()),
                             .width = shading.width(),
                             .height = shading.height(),
                             .channels = 3};
  const unclip_view* const gain_map = shading.width() > 0 ? &gains : nullptr;
  const unclip_sensor sensor = sensor_of(photograph);
  handle_ = device.name() != "cpu" && is_counts_less_a_pattern(photograph.raw)
                ? analyse_counts(device, sensor, photograph.raw, analysis_options(gain_map, settings, timing))
                : analyse(device, sensor, frame_, gain_map, settings, timing);
}

unclip_report Analysis::report() const {
  auto report = blank<unclip_report>();
  check(unclip_analysis_report(handle_.get(), &report));
  return report;
}

void Analysis::render(files::Mosaic& mosaic, const Settings& look, float ceiling) const {
  const unclip_render_options options = options_of(look, ceiling);
  const unclip_view frame = view_of(mosaic, frame_.channels);
  check(unclip_render_in_place(handle_.get(), &options, &frame));
}

Plane<float> Analysis::mask() const {
  Plane<float> counts(frame_.width, frame_.height);
  const unclip_view view = view_of(counts, 1);
  check(unclip_render_mask(handle_.get(), &view));
  return counts;
}

}  // namespace unclip::batch::library
