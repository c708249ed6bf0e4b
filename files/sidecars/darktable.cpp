#include "files/sidecars/darktable.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "files/sidecars/editor_files.h"
#include "files/sidecars/profile.h"
#include "files/sidecars/xmp.h"
#include "files/tiff/tags.h"

namespace unclip::files {
namespace {

// The tone equalizer follows the user's exposure, after which middle grey lies at -2.5 stops.
constexpr float workflow_stops = 0.7F;  // that darktable's usual workflow adds, while it takes the camera's bias off
constexpr float usual_knee = -1;        // stops, where the pull begins
constexpr float usual_goal = 0.5F;  // stops, to which the peak is pulled; filmic and sigmoid still show texture there
constexpr float steepest_pull = 0.6F;              // stops of pull for each stop of light
constexpr float band_limit = 2;                    // stops, that a band takes
constexpr int band_count = 9, top_band_stops = 4;  // the bands are a stop apart

/// A module's parameters are 32-bit fields.
using Fields = std::vector<std::uint32_t>;

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

struct Step {
  std::string module;
  int version;
  bool is_enabled;
  float place;      // in the pipe
  Fields fields{};  // none stand for the module's defaults
};

std::string element_of(const Step& step, std::size_t number) {
  const bool is_ours = step.is_enabled && !step.fields.empty();
  std::string bytes;
  for (const std::uint32_t field : step.fields) append_little_endian(bytes, field, 4);
  return fmt::format(
      R"(<rdf:li darktable:num="{}" darktable:operation="{}" darktable:enabled="{:d}" darktable:modversion="{}"
    darktable:params="{:02x}" darktable:multi_name="{}" darktable:multi_priority="{:d}" darktable:iop_order="{:.1f}"/>)",
      number, step.module, step.is_enabled, step.version,
      fmt::join(std::vector<std::uint8_t>(bytes.begin(), bytes.end()), ""), is_ours ? "unclip" : "", is_ours,
      step.place);
}

/// Its fields are the method, three unused ones, and the threshold.
Step no_reconstruction() { return {"highlights", 2, false, 4, {0, bits(1), 0, 0, bits(1)}}; }

/// Its fields are "by hand", black, the stops, two for deflickering, and "no bias".
Step exposure(float stops) { return {"exposure", 6, true, 20.5F, {0, 0, bits(stops), bits(50), bits(-4), 0}}; }

Step tone_equalizer(float peak_stops, float goal) {
  const auto ramp = [knee = std::min(usual_knee, goal - 1)](float stops) { return std::max(stops - knee, 0.0F); };
  const float slope = std::min((peak_stops - goal) / ramp(peak_stops), steepest_pull);
  Fields fields;
  for (int stops = top_band_stops - band_count + 1; stops <= top_band_stops; ++stops)
    fields.push_back(bits(-std::min(slope * ramp(static_cast<float>(stops)), band_limit)));
  // The mask's smoothing diameter in percent, the curve's smoothing, and the mask's feathering, quantisation, contrast
  // and exposure. Then the mask's guided filter, its norm, and the filter's iterations.
  for (const float value : {5.0F, std::sqrt(2.0F), 5.0F, 0.0F, 0.0F, -float{top_band_stops}})
    fields.push_back(bits(value));
  fields.insert(fields.end(), {4, 2, 1});
  return {"toneequal", 2, true, 24.5F, fields};
}

/// The user's, or else the installed default. Empty when neither is found.
std::string find_workflow() {
  const std::string key = "plugins/darkroom/workflow";
  const std::string own = value_in(read_profile(settings_home() / "darktable/darktablerc"), "", key);
  return own.empty() ? value_in(read_profile(find_editors_file("darktable/darktablerc")), "", key) : own;
}

/// Filmic sets its white at 4 + 0.8 `exposure` stops over middle grey, which is low for a frame with a high bias.
float goal_in(const std::string& workflow, float exposure) {
  const bool has_filmic = workflow == "scene-referred" || workflow == "scene-referred (filmic)";
  return has_filmic ? std::min(usual_goal, 1.25F + 0.8F * exposure) : usual_goal;
}

/// Version 5.4 leaves the modules of its workflow off for a file of floats, which then has a colour cast. Version 4.2
/// does not, and its workflows have other names.
std::vector<Step> workflow_steps(const std::string& workflow) {
  const std::map<std::string, Step> tone_mappers = {{"", {"sigmoid", 1, true, 45.3F}},
                                                    {"scene-referred (sigmoid)", {"sigmoid", 1, true, 45.3F}},
                                                    {"scene-referred (AgX)", {"agx", 1, true, 45.5F}},
                                                    {"scene-referred (filmic)", {"filmicrgb", 6, true, 46}}};
  if (!tone_mappers.contains(workflow)) return {};
  return {{"exposure", 6, true, 21}, {"channelmixerrgb", 3, true, 28.5F}, tone_mappers.at(workflow)};
}

}  // namespace

// Our modules are second instances, so that the first keep what the user's workflow gives them. Version 3 of the format
// is the last that can place an instance without listing every module.
std::string darktable_sidecar(const Opening& opening) {
  constexpr auto description = R"(<rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/"
    darktable:xmp_version="3" darktable:auto_presets_applied="0" darktable:history_end="{}" darktable:iop_order_version="3">
  <darktable:history><rdf:Seq>{}</rdf:Seq></darktable:history>
</rdf:Description>)";
  static const std::string workflow = find_workflow();
  const float users_stops = workflow_stops - opening.exposure_bias;
  const float peak_stops = std::log2(opening.peak) + users_stops, goal = goal_in(workflow, users_stops);
  std::vector<Step> steps = opening.has_floats ? workflow_steps(workflow) : std::vector<Step>();
  steps.insert(steps.end(), {no_reconstruction(), exposure(opening.stops)});
  if (peak_stops > goal) steps.push_back(tone_equalizer(peak_stops, goal));
  std::string history;
  for (std::size_t i = 0; i < steps.size(); ++i) history += element_of(steps[i], i);
  Xmp xmp = Xmp::of_description(fmt::format(description, steps.size(), history));
  xmp.set_labels(opening.labels);
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xmp.text();
}

}  // namespace unclip::files
