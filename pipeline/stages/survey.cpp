#include "pipeline/stages/survey.h"

#include <cmath>
#include <numeric>

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {
namespace {

constexpr int most_tiles = 2048;
constexpr int fewest_noise_samples = 16;

}  // namespace

Survey survey_sensor(Device& device, const DeviceMosaic& mosaic) {
  const int across = mosaic.frame.width / tile_size, tiles = across * (mosaic.frame.height / tile_size);
  int step = tiles / most_tiles + 1;
  while (step > 1 && std::gcd(step, across) > 1) ++step;  // or the sample would keep to a few columns
  auto survey = Buffer<Survey>::zeros(device, 1);
  launch(device, {(tiles + step - 1) / step},
         kernels::stages::SurveyTiles{.tile_step = step,
                                      .green_step = mosaic.is_bayer() ? 2 : 3,
                                      .frame = mosaic.frame,
                                      .mosaic = mosaic.readings(),
                                      .filter = mosaic.filter,
                                      .survey = survey});
  return survey.download().front();
}

float noise_of(const Survey& survey) {
  constexpr float median_of_normal_magnitude = 0.6745F;
  if (total_count(survey.noise) < fewest_noise_samples) return 0;
  return faintest_noise * std::exp(median_bin(survey.noise) / float{bins_per_noise_fold}) / median_of_normal_magnitude;
}

int total_count(const int (&histogram)[survey_bins]) { return std::reduce(histogram, histogram + survey_bins); }

float median_bin(const int (&histogram)[survey_bins]) {
  float left = static_cast<float>(total_count(histogram)) / 2;
  for (int bin = 0; bin < survey_bins; ++bin) {
    const auto count = static_cast<float>(histogram[bin]);
    if (count > left) return static_cast<float>(bin) + left / count;
    left -= count;
  }
  return 0;
}

}  // namespace unclip::pipeline
