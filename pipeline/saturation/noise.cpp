#include "pipeline/saturation/noise.h"

#include <algorithm>
#include <cmath>

#include "pipeline/saturation/tuning.h"

namespace unclip::pipeline {
namespace {

constexpr int octaves = 6;                   // of light under `linear_share`, each of which gives an estimate
constexpr std::size_t least_in_octave = 12;  // probes
constexpr float smoothest_share = 0.2F;      // of an octave's probes, which are taken to show noise alone
constexpr float faintest_share = 0.05F;      // of another channel's light; any less may be cut off at black

/// The least-squares plane through some values.
class PlaneFit {
 public:
  /// Every `step`th of some counts along a row, from `first` on. Sums of integers are exact, and quick.
  void add_row(const std::uint16_t* counts, int black, int first, int step, std::int64_t y) {
    std::int64_t ones = 0, xs = 0, x_squares = 0, values = 0, moments = 0, squares = 0;
    for (std::int64_t x = first; x < std::int64_t{2} * patch_side; x += step) {
      const std::int64_t value = counts[x] - black;
      ones += 1, xs += x, x_squares += x * x;
      values += value, moments += x * value, squares += value * value;
    }
    sums_[0][0] += ones, sums_[0][1] += xs, sums_[0][2] += y * ones, sums_[0][3] += values;
    sums_[1][1] += x_squares, sums_[1][2] += y * xs, sums_[1][3] += moments;
    sums_[2][2] += y * y * ones, sums_[2][3] += y * values;
    sums_[3][3] += squares;
  }

  float mean() const { return static_cast<float>(static_cast<double>(sums_[0][3]) / std::max(count(), 1.0)); }

  /// What elimination leaves of the sum of squares, over the degrees of freedom.
  float variance() const {
    std::array<std::array<double, 4>, 4> rest{};
    for (int i = 0; i < 4; ++i) std::ranges::copy(sums_[i], rest[i].begin());
    for (int pivot = 0; pivot < 3 && rest[pivot][pivot] > 0; ++pivot) {
      for (int i = pivot + 1; i < 4; ++i) {
        for (int j = i; j < 4; ++j) rest[i][j] -= rest[pivot][i] * rest[pivot][j] / rest[pivot][pivot];
      }
    }
    return rest[3][3] < 0.1 ? 0 : static_cast<float>(rest[3][3] / std::max(count() - 3, 1.0));  // counts are whole
  }

 private:
  double count() const { return static_cast<double>(sums_[0][0]); }

  std::array<std::array<std::int64_t, 4>, 4> sums_{};  // the upper triangle, of the products of (1, x, y, value)
};

std::vector<Probe> probe_evenly(const Patches& patches) {
  const int columns = patches.grid.width(), rows = patches.grid.height();
  const int step = std::max(2, static_cast<int>(std::ceil(std::sqrt(1.0 * columns * rows / tuning::most_probes))));
  std::vector<Probe> probes;
  for (int row = 0; row + 1 < rows; row += step) {
    for (int column = 0; column + 1 < columns; column += step)
      probes.emplace_back(patches.readings, PatchPlace{column, row});
  }
  return probes;
}

}  // namespace

Probe::Probe(const Readings& readings, PatchPlace corner) : place(corner) {
  std::array<PlaneFit, 4> fits;
  const int period = readings.filter.width();
  const auto row = [&](int y) { return readings.row(corner.row * patch_side + y) + corner.column * patch_side; };
  for (int y = 0; y < 2 * patch_side; ++y) __builtin_prefetch(row(y));
  for (int y = 0; y < 2 * patch_side; ++y) {
    for (int first = 0; first < period; ++first) {
      const int channel = readings.channel_at(first, y), black = readings.black[colour_of_channel(channel)];
      fits[channel].add_row(row(y), black, first, period, y);
    }
  }
  std::ranges::transform(fits, mean.begin(), &PlaneFit::mean);
  std::ranges::transform(fits, variance.begin(), &PlaneFit::variance);
}

NoiseModel::NoiseModel(const Patches& patches) : probes_(probe_evenly(patches)) {
  float top = 0;
  for (const Probe& probe : probes_) top = std::max(top, std::ranges::max(probe.mean));
  std::array<std::vector<float>, octaves> ratios;
  for (const Probe& probe : probes_) {
    for (const int channel : all_channels) {
      const float light = probe.mean[channel];
      const float octave = light >= 1 ? std::log2(tuning::linear_share * top / light) : -1;
      if (octave >= 0 && octave < octaves) ratios[static_cast<int>(octave)].push_back(probe.variance[channel] / light);
    }
  }
  for (std::vector<float>& octave : ratios) {
    if (octave.size() < least_in_octave) continue;
    const float estimate = quantile_of(octave, smoothest_share);
    if (variance_per_count_ < 0 || estimate < variance_per_count_) variance_per_count_ = estimate;
  }
}

float NoiseModel::expected_variance(float light) const {
  const float bound = light * (variance_per_count_ < 0 ? tuning::least_noise : tuning::usual_noise);
  return variance_per_count_ < 0 ? bound * bound : std::min(variance_per_count_ * light, bound * bound);
}

bool NoiseModel::has_lost_noise(const Probe& probe, int channel, float share) const {
  const float light = probe.mean[channel], variance = probe.variance[channel];
  const auto is_as_smooth = [&](int other) {
    const float ratio = probe.mean[other] / light;
    const bool cannot_be_saturated =
        ratio > faintest_share && (ratio < tuning::sibling_share || ratio > 1 / tuning::sibling_share);
    return cannot_be_saturated && probe.variance[other] <= tuning::kept_variance * ratio * variance;
  };
  return light > 0 && variance < share * expected_variance(light) && std::ranges::none_of(all_channels, is_as_smooth);
}

float quantile_of(std::vector<float>& values, float share) {
  const auto place = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace unclip::pipeline
