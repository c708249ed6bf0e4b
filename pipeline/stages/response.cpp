#include "pipeline/stages/response.h"

#include <algorithm>
#include <cmath>

#include "kernels/pipeline/program.h"
#include "pipeline/stages/survey.h"

namespace unclip::pipeline {
namespace {

constexpr int fewest_pairs = 12;         // of patches, for a band's median to count
constexpr float steady_spread = 1.25F;   // the most by which the linear bands' medians may differ
constexpr float bent_slope = 0.6F;       // the top band's slope must be below this
constexpr float flattest_slope = 0.05F;  // a flatter band would lift noise more than light

using Slopes = std::array<float, bent_bands>;

// A colour's response in each bent band over that in the linear ones. The scene's own colours shift with brightness,
// so the linear bands must show that this colour is a steady witness.
std::optional<Slopes> slopes_of(const int (&bands)[survey_bands][survey_bins]) {
  if (std::ranges::any_of(bands, [](const auto& band) { return total_count(band) < fewest_pairs; })) return {};
  std::array<float, survey_bands> medians;
  std::ranges::transform(bands, medians.begin(), median_bin);
  const auto linear = std::span(medians).first<linear_bands>();
  std::ranges::sort(linear);
  if (!(linear[linear_bands - 2] < steady_spread * linear[1])) return {};

  Slopes slopes;
  for (int band = 0; band < bent_bands; ++band) {
    slopes[band] = medians[linear_bands + band] / linear[linear_bands / 2];
  }
  return slopes;
}

// The survey compares relative changes, slope x light / reading, in the middle of each band.
Response response_through(const Slopes& relative, Rgb clip) {
  Slopes squares;
  float slope = 1, lift = 0;
  for (int band = 0; band < bent_bands; ++band) {
    const float reading = rolloff_knee + (static_cast<float>(band) + 0.5F) * rolloff_band;
    slope = std::clamp(relative[band] * reading / (reading + lift), flattest_slope, slope);
    squares[band] = slope * slope;
    lift += (1 / slope - 1) * rolloff_band;
  }
  Response response = {clip, {1}};
  for (int edge = 1; edge < bent_bands; ++edge)
    response.slopes[edge] = std::sqrt((squares[edge - 1] + squares[edge]) / 2);
  // Patches that escape the clip lie low in the top band, a whole step short of its end.
  const float last = 2 * squares[bent_bands - 1] - squares[bent_bands - 2];
  response.slopes[bent_bands] = std::sqrt(std::max(last, flattest_slope * flattest_slope));
  return response;
}

}  // namespace

std::optional<Response> find_rolloff(const Survey& survey, Rgb clip) {
  Slopes sums = {};
  float witnesses = 0;
  for (const auto& bands : survey.responses) {
    const std::optional<Slopes> slopes = slopes_of(bands);
    if (!slopes) continue;
    if (slopes->back() > bent_slope) return {};  // all colours share one kind of photosite
    std::ranges::transform(sums, *slopes, sums.begin(), std::plus());
    ++witnesses;
  }
  if (witnesses == 0) return {};

  for (float& sum : sums) sum /= witnesses;
  return response_through(sums, clip);
}

float rolloff_gain(const Response& response) { return straightened(response, 1, 1); }

void straighten(const Response& response, Frame& frame) {
  const float gain = rolloff_gain(response);
  for (float* clip : {&frame.clip.red, &frame.clip.green, &frame.clip.blue})
    *clip = straightened(response, *clip, *clip);
  frame.gain = {frame.gain.red / gain, frame.gain.green / gain, frame.gain.blue / gain};
}

void straighten(Device& device, const Response& response, DeviceMosaic& mosaic) {
  Frame& frame = mosaic.frame;
  Buffer<float> straight(device, std::size_t{1} * frame.width * frame.height);
  launch(device, {frame.height},
         kernels::stages::StraightenRows{.area = Area{0, 0, frame.width, frame.height},
                                         .response = response,
                                         .filter = mosaic.filter,
                                         .channels = 1,
                                         .source_stride = frame.stride,
                                         .source = mosaic.readings(),
                                         .target_stride = frame.width,
                                         .target = straight});
  mosaic.corrected = std::move(straight);
  frame.stride = frame.width;
  straighten(response, frame);
}

void straighten(Device& device, const Response& response, const Buffer<int>& filter, int x, int y, DevicePlane& plane) {
  launch(device, {plane.height},
         kernels::stages::StraightenRows{.area = Area{x, y, plane.width, plane.height},
                                         .response = response,
                                         .filter = filter,
                                         .channels = plane.channels,
                                         .source_stride = plane.stride,
                                         .source = plane.values,
                                         .target_stride = plane.stride,
                                         .target = plane.values});
}

}  // namespace unclip::pipeline
