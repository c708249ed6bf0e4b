#include "pipeline/stages/outlook.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "pipeline/stages/survey.h"

namespace unclip::pipeline {
namespace {

constexpr float pairs_of_doubt = 8;       // of patches; with as many, a frame's relief counts by half
constexpr float thin_palette = 0.002F;    // share of the patches under which a warmth takes the usual tint
constexpr float patches_per_pair = 2.5F;  // a tile has 25 patches and 10 pairs
constexpr float fewest_cores = 10;        // patches; a sample may miss as many

/// Cores lie little above saturation when the frame is flat just under it, or when far more of it stops there.
float swell_of(const Survey& survey) {
  const float relief = faintest_relief * std::exp(median_bin(survey.relief) / float{bins_per_relief_fold});
  const auto pairs = static_cast<float>(total_count(survey.relief));
  const float uneven = (pairs / (1 + std::pow(flat_relief / relief, 3.0F)) + pairs_of_doubt) / (pairs + pairs_of_doubt);
  const float band = patches_per_pair * pairs / (static_cast<float>(survey.cores) + fewest_cores) / shallow_band;
  return uneven / (1 + band * band);
}

float blown_of(const Survey& survey) {
  const float share = static_cast<float>(survey.cores) / static_cast<float>(std::max(survey.patches, 1));
  const float way = std::clamp((share - blown_from) / (blown_to - blown_from), 0.0F, 1.0F);
  return way * way * (3 - 2 * way);
}

}  // namespace

Outlook outlook_of(const Survey& survey) {
  const float all = std::max(static_cast<float>(survey.all_weights), 1.0F);
  const float as_light = std::accumulate(survey.weights, survey.weights + palette_size, 0.0F) / all;
  const float tints = std::accumulate(survey.tints, survey.tints + palette_size, 0.0F) / (all * palette_tint_unit);
  // Where few patches could be light, as over grass, the white balance knows better.
  Outlook outlook = {{}, tints / (as_light + neutral_share), swell_of(survey), blown_of(survey)};
  for (int entry = 0; entry < palette_size; ++entry) {
    float sum = thin_palette * outlook.usual_tint, weights = thin_palette;
    for (int bin = 0; bin < palette_size; ++bin) {
      const float apart = static_cast<float>(bin - entry) / (float{palette_steps_per_warmth} * like_warmth);
      const float likeness = 1 / (all * (1 + apart * apart) * (1 + apart * apart));
      sum += likeness * static_cast<float>(survey.tints[bin]) / palette_tint_unit;
      weights += likeness * static_cast<float>(survey.weights[bin]);
    }
    outlook.palette[entry] = sum / weights * as_light / (as_light + neutral_share);
  }
  return outlook;
}

}  // namespace unclip::pipeline
