#include "files/finish/tone.h"

#include <algorithm>
#include <cmath>

namespace unclip::files {
namespace {

constexpr float usual_stops = 0.85F;        // by which cameras brighten their own pictures
constexpr float brightest_quarter = 0.25F;  // the light to which that may raise the darkest quarter of a frame
constexpr float least_stops = -2, most_stops = 3;
constexpr float midtone_width = 1.2F;     // stops around middle grey within which the preview counts
constexpr float enough_midtones = 0.12F;  // of the preview, from which it alone decides

constexpr double glint_share = 0.002;  // of the frame, which may go to white
constexpr float wanted_peak = 2.5F;    // the light to which the peak is pulled
constexpr float least_slope = 0.1F, fixed_slope = 0.35F, most_slope = 0.6F;
constexpr float most_pull = 2.5F;  // stops
constexpr float lowest_white = 1.6F, highest_white = 8, white_over_peak = 1.05F;

std::vector<float> sorted_values(const Light& overview, auto value_of) {
  const std::size_t step = overview.values().size() / (std::size_t{overview_side} * overview_side) | 1;
  std::vector<float> values;
  for (std::size_t i = 0; i < overview.values().size(); i += step)
    values.push_back(std::fmax(value_of(overview.values()[i]), 1e-6F));
  std::ranges::sort(values);
  return values;
}

float quantile(const std::vector<float>& sorted, double share) {
  return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
}

/// The stops that give the midtones the brightness of the preview's. Quantiles are compared, not pixels, since a
/// preview may be turned, cropped or corrected for its lens. Without midtones in a preview, it is the usual gain unless
/// the frame is bright already.
float matching_stops(const Raw& raw, const Light& overview) {
  const std::vector<float> ours =
      sorted_values(overview, [](const Rgb& rgb) { return transform(srgb_to_xyz, rgb)[1]; });
  const auto count = static_cast<float>(raw.preview_tones.size());
  float sum = 0, midtones = 1e-9F;
  for (float place = 0.5F; const float tone : raw.preview_tones) {
    const float shown = std::clamp(tone, 1e-4F, 0.999F);
    const float light = finishing::curve_half * std::pow(shown / (1 - shown), 1 / finishing::contrast);
    const float weight = std::exp(-std::pow(std::log2(shown / 0.18F) / midtone_width, 2.0F)) / count;
    sum += weight * std::log2(light / quantile(ours, place++ / count));
    midtones += weight;
  }
  const float unguided = std::min(usual_stops, std::log2(brightest_quarter / quantile(ours, 0.25)));
  return std::clamp(std::lerp(unguided, sum / midtones, std::min(midtones / enough_midtones, 1.0F)), least_stops,
                    most_stops);
}

}  // namespace

float peak_of(const Light& overview) {
  return quantile(sorted_values(overview, [](const Rgb& rgb) { return std::ranges::max(rgb); }), 1 - glint_share);
}

Tone choose_tone(const Raw& raw, const Light& overview, const Look& look) {
  if (look.mode == ToneMode::plain) return {.gain = std::exp2(look.exposure), .white = highest_white, .is_plain = 1};
  const bool is_fixed = look.mode == ToneMode::fixed;
  const float stops = raw.is_exposed ? 0 : is_fixed ? usual_stops : matching_stops(raw, overview);
  const float gain = std::exp2(stops + look.exposure), peak = gain * peak_of(overview);

  const float ramp = std::max(std::log2(peak / finishing::pull_knee) - 0.5F, 0.5F);  // as in `pull_at`
  const float needed =
      is_fixed ? fixed_slope : std::clamp(std::log2(peak / wanted_peak) / ramp, least_slope, most_slope);
  const float slope = 1 - std::pow(1 - needed, look.highlights), limit = most_pull * look.highlights;
  // White keeps to the usual pull, so that a stronger one darkens and a weaker one brightens.
  const float pulled = peak * std::exp2(-needed * ramp / std::hypot(1.0F, needed * ramp / most_pull));
  return {.gain = gain,
          .pull_slope = slope,
          .most_pull = limit,
          .white = is_fixed ? highest_white
                            : std::clamp(white_over_peak * std::lerp(peak, pulled, std::min(look.highlights, 1.0F)),
                                         lowest_white, highest_white)};
}

}  // namespace unclip::files
