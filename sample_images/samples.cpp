#include "sample_images/samples.h"

#include <algorithm>

#include "files/dng/write_dng.h"
#include "files/pending_file.h"
#include "files/tiff/stream.h"
#include "sample_images/scenes.h"

namespace unclip {

using namespace files;

namespace {

/// Zeros stand where the sample is right, which keeps the file small.
void write_truth(const std::filesystem::path& path, const Exposure& exposure) {
  const Mosaic readings = subtract_black(exposure.raw);
  Plane<std::uint16_t> truth(readings.width(), readings.height());
  std::ranges::transform(
      exposure.truth.values(), readings.values(), truth.values().begin(),
      [](float value, float reading) { return static_cast<std::uint16_t>(value > reading ? value : 0); });

  std::string bytes;
  for (const std::uint16_t value : truth.values()) append_little_endian(bytes, value, 2);
  write_whole(path, [&](std::ostream& stream) {
    constexpr double black_is_zero = 1, deflate = 8;
    TiffStream tiff(stream);
    Tags tags = append_strip(tiff, truth.width(), truth.height(), 1, 16, deflated(bytes));
    tags[tag::photometric] = Tag::of(Tag::uint16, {black_is_zero});
    tags[tag::compression] = Tag::of(Tag::uint16, {deflate});
    tiff.finish(tags);
  });
}

}  // namespace

std::vector<Sample> all_samples() {
  constexpr int width = 450, height = 300;
  constexpr Rgb warm_light = {0.71F, 1, 0.42F};
  const SimulatedSensor small = {.width = width, .height = height};
  return {
      {"coloured_balls", scenes::coloured_balls, small},
      {"correlated_channels", scenes::correlated_channels, small},
      {"lake_at_sunset", scenes::lake_at_sunset, {.width = 1080, .height = 720}},
      // LibRaw develops no X-Trans frame under 512 photosites a side.
      {"lanterns_xtrans",
       scenes::lanterns,
       {.width = 774, .height = 516, .filter = xtrans_filter(), .neutral = warm_light}},
      {"random_channels", scenes::random_channels, small},
      {"sky_with_roll_off", scenes::cloudy_sky, {.width = width, .height = height, .knee = 0.8F}},
      {"sun_behind_branches", scenes::sun_behind_branches, small},
      {"sun_in_orange_sky", sun_in_orange_sky, small},
  };
}

void write_sample(const Sample& sample, const std::filesystem::path& folder) {
  const Exposure exposure = expose(sample.sensor, sample.scene);
  write_dng(sample.dng_in(folder), exposure.raw);
  write_truth(sample.truth_in(folder), exposure);
}

}  // namespace unclip
