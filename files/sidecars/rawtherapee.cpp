#include "files/sidecars/rawtherapee.h"

#include <fmt/format.h>

#include <cmath>

#include "files/sidecars/editor_files.h"
#include "files/sidecars/profile.h"

namespace unclip::files {
namespace {

constexpr int threshold = 60, most_compression = 500;  // in RawTherapee's own numbers
constexpr float wanted_peak = 0.95F;

/// Its name begins with ${G} if it came with RawTherapee, and with ${U} if it is the user's. Empty stands for neutral.
Profile default_profile() {
  const std::filesystem::path folder = settings_home() / "RawTherapee";
  const Profile options = read_profile(folder / "options");
  const std::string name = value_in(options, "Profiles", "RawDefault") + ".pp3";
  const std::string own_folder = value_in(options, "Profiles", "Directory");
  if (name.starts_with("${G}/")) return read_profile(find_editors_file("rawtherapee/profiles" + name.substr(4)));
  if (name.starts_with("${U}/"))
    return read_profile(folder / (own_folder.empty() ? "profiles" : own_folder) / name.substr(5));
  return {};
}

/// The least highlight compression that brings the peak under white. It scales a light that lies `excess` over half of
/// the threshold by log(1 + y) / y, where y is that excess times the compression and one more than the stops.
int compression_for(const Opening& opening) {
  const float start = threshold / 200.0F, stops = std::max(opening.stops, 0.0F);
  const float excess = (opening.peak - start) / (1 - start / std::exp2(stops));
  int compression = 1;
  for (; compression < most_compression; ++compression) {
    const float y = excess * (stops + 1) * static_cast<float>(compression) / 100;
    if (opening.peak * std::log1p(y) / y <= wanted_peak) break;
  }
  return compression;
}

}  // namespace

std::string rawtherapee_sidecar(const Opening& opening) {
  static const Profile usual = default_profile();
  Profile profile = usual;
  profile["HLRecovery"]["Enabled"] = "false";
  auto& exposure = profile["Exposure"];
  if (!opening.had_preview) exposure.erase("HistogramMatching");  // which then did nothing to the original
  // These two fit the exposure to each photograph: to its preview, which is our finished picture, or to its histogram.
  if (value_in(profile, "Exposure", "HistogramMatching") == "true") {
    exposure["CurveFromHistogramMatching"] = "false";
  } else if (value_in(profile, "Exposure", "Auto") != "true") {
    Opening whole = opening;
    const float own_stops = std::strtof(exposure["Compensation"].c_str(), nullptr);
    whole.stops += own_stops;
    whole.peak *= std::exp2(own_stops);
    exposure["Auto"] = "false";
    exposure["Compensation"] = fmt::format("{:.4f}", whole.stops);
    if (opening.peak > 1) {
      exposure["HighlightCompr"] = std::to_string(compression_for(whole));
      exposure["HighlightComprThreshold"] = std::to_string(threshold);
    }
  }
  set_labels(profile, opening.labels);
  return text_of(profile);
}

}  // namespace unclip::files
