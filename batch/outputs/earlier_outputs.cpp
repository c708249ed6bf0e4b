#include "batch/outputs/earlier_outputs.h"

#include <algorithm>
#include <cmath>

#include "batch/outputs/memo.h"
#include "batch/outputs/origin.h"
#include "files/names.h"
#include "files/raw/mosaic.h"
#include "files/raw/photograph.h"
#include "files/raw/read_raw.h"
#include "kernels/runtime/error.h"

namespace unclip::batch {
namespace {

constexpr float darker_share = 0.4F;  // of the highest reading; no rebuilt or straightened value lies so low
constexpr double least_agreement =
    0.99;  // of the photosites compared; two exposures of one scene differ in their noise
constexpr float scale_tolerance = 1e-3F;  // the two may round black and white differently

bool holds_counts_of(const files::Raw& output, const files::Raw& input) {
  if (output.visible != input.visible || output.camera.unique_model != input.camera.unique_model) return false;
  const files::Mosaic before = files::subtract_black(input), after = files::subtract_black(output);
  const float gain =
      std::exp2(output.camera.baseline_exposure - input.camera.baseline_exposure) * input.span() / output.span();
  const float darker = darker_share * std::min(files::highest_value(before), input.span());
  std::int64_t compared = 0, agreeing = 0;
  for (std::size_t i = 0; i < before.values().size(); ++i) {
    const float reading = before.values()[i];
    if (reading > darker) continue;
    ++compared;
    agreeing += std::abs(gain * after.values()[i] - reading) <= 1 + gain / 2 + scale_tolerance * std::abs(reading);
  }
  return compared > 0 && static_cast<double>(agreeing) >= least_agreement * static_cast<double>(compared);
}

bool names_same_exposure(const files::Tags& picture, const files::Raw& input) {
  const std::string taken = files::text_in(input.metadata.exif, files::tag::date_taken);
  return !taken.empty() && files::text_in(picture, files::tag::date_taken) == taken &&
         files::text_in(picture, files::tag::model) == input.camera.model;
}

bool compare(const std::filesystem::path& output, const files::Raw& input) {
  if (files::lower_suffix(output) != ".dng") return names_same_exposure(identity_of(output), input);
  try {
    return holds_counts_of(files::read_raw(output), input);
  } catch (const OutOfMemory&) {
    throw;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

bool was_made_from(const std::filesystem::path& output, const std::filesystem::path& input, const std::string& source,
                   const Options& options) {
  const std::string pair = content_digest(output) + " from " + source;
  if (is_remembered("made " + pair)) return true;
  if (is_remembered("not made " + pair)) return false;
  std::optional<files::Rgb> clip_levels = options.settings.clip_levels;
  const bool was_made = compare(output, files::read_input(input, clip_levels));
  remember((was_made ? "made " : "not made ") + pair);
  return was_made;
}

}  // namespace unclip::batch
