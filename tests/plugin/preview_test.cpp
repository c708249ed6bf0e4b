// A preview against the frame that is rendered at full size and scaled down afterwards.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

/// The mean of each colour under each pixel. The last pixels reach over the frame's edge.
struct Downscaled {
  Downscaled(const Shot& shot, const std::vector<float>& mosaic, float by)
      : scale(by),
        width(static_cast<int>(std::ceil(shot.camera.width / by))),
        height(static_cast<int>(std::ceil(shot.camera.height / by))),
        values(3 * width * height) {
    std::vector<float> weights(values.size(), 1e-20F);
    const auto cover = [&](int photosite, int pixel) {
      return std::max(std::min(photosite + 1.0F, (pixel + 1.0F) * by) - std::max<float>(photosite, pixel * by), 0.0F);
    };
    for (int i = 0; i < 4 * std::ssize(mosaic); ++i) {
      const int x = i / 4 % shot.camera.width, y = i / 4 / shot.camera.width;
      const int column = static_cast<int>(x / by) + i % 2, row = static_cast<int>(y / by) + i / 2 % 2;
      if (column >= width || row >= height) continue;
      const int at = 3 * (row * width + column) + shot.colour(x, y);
      values[at] += cover(x, column) * cover(y, row) * mosaic[i / 4];
      weights[at] += cover(x, column) * cover(y, row);
    }
    std::ranges::transform(values, weights, values.begin(), std::divides());
  }

  unclip_view view() { return {sizeof(unclip_view), values.data(), 0, 0, width, height, 3 * sizeof(float) * width, 3}; }

  float scale;
  int width, height;
  std::vector<float> values;
};

Downscaled preview_of(const Shot& shot, const Analysed& analysis, float scale,
                      const unclip_render_options* look = nullptr) {
  Downscaled small(shot, shot.readings, scale);
  const unclip_view view = small.view();
  EXPECT_EQ(unclip_render_preview(analysis.handle(), look, scale, &view, &view), UNCLIP_OK) << unclip_error_message();
  return small;
}

/// The preview's error, as a share of what rebuilding adds.
double missed_share(const Shot& shot, const Analysed& analysis, float scale,
                    const unclip_render_options& look = blank<unclip_render_options>()) {
  const Downscaled before(shot, shot.readings, scale), wanted(shot, analysis.render(look), scale);
  const Downscaled found = preview_of(shot, analysis, scale, &look);
  double missed = 0, added = 0;
  for (std::size_t i = 0; i < found.values.size(); ++i) {
    missed += std::abs(found.values[i] - wanted.values[i]);
    added += std::abs(wanted.values[i] - before.values[i]);
  }
  return missed / added;
}

TEST(LargePreview, MatchesTheDownscaledFrameAtAnyScaleAndWithAnyLook) {
  for (const Filter filter : {Filter::bayer, Filter::xtrans}) {
    const Shot shot = shoot_glow({.width = 301, .height = 203, .filter = filter, .x = 5, .y = 2});
    const Analysed analysis(shot);
    for (const float scale : {3.0F, 4.0F, 5.3F, 12.7F, 40.0F, 1000.0F}) {
      SCOPED_TRACE(scale);
      EXPECT_LT(missed_share(shot, analysis, scale), 0.02);
      if (scale < 20) {
        EXPECT_LT(missed_share(shot, analysis, scale, {sizeof(unclip_render_options), 3, 0.5F, 0.5F}), 0.03);
      }
    }
  }
}

TEST(LargePreview, FollowsARolloffAThresholdAndAGainMap) {
  const Shot rolled = shoot_hazy_sky(0.8F);
  const Analysed straightened(rolled);
  ASSERT_GT(straightened.report().rolloff_gain, 1);
  EXPECT_LT(missed_share(rolled, straightened, 6.5F), 0.02);

  Shot shot = shoot_glow({.width = 301, .height = 203});
  EXPECT_LT(missed_share(shot, Analysed(shot, cpu(), {.size = sizeof(unclip_analysis_options), .clip_threshold = 0.9F}),
                         6.5F),
            0.02);

  std::array<float, 2> ends = {1, 2};
  const unclip_view gains = {.size = sizeof gains, .data = ends.data(), .width = 2, .height = 1};
  for (int i = 0; i < std::ssize(shot.readings); ++i) shot.readings[i] *= 1 + static_cast<float>(i % 301) / 300;
  EXPECT_LT(
      missed_share(shot, Analysed(shot, cpu(), {.size = sizeof(unclip_analysis_options), .gain_map = &gains}), 6.5F),
      0.02);
}

TEST(Preview, AgreesOnBothBackEndsAndLeavesWhatIsUnclipped) {
  const Shot shot = shoot_glow({.width = 70, .height = 45});
  const Downscaled on_cpu = preview_of(shot, Analysed(shot), 3.5F), before(shot, shot.readings, 3.5F);
  EXPECT_LT(tolerances_apart(preview_of(shot, analysed_on_cpu_for(opencl(), shot), 3.5F).values, on_cpu.values), 1);
  EXPECT_GT(tolerances_apart(before.values, on_cpu.values), 100);
  EXPECT_EQ(on_cpu.values[1], before.values[1]);
}

TEST(Preview, OfARectangleOrAsAMosaicEqualsThatPartOfTheWhole) {
  const Shot shot = shoot_glow({.filter = Filter::xtrans, .x = 1, .y = 3});
  const Analysed analysis(shot);
  const Downscaled whole = preview_of(shot, analysis, 4), before(shot, shot.readings, 4);
  const auto part_of = [&](const Downscaled& small) {
    std::vector<float> mosaic;
    for (int y = 5; y < 12; ++y) {
      for (int x = 7; x < 18; ++x) mosaic.push_back(small.values[3 * (y * small.width + x) + shot.colour(x, y)]);
    }
    return mosaic;
  };
  std::vector<float> mosaic = part_of(before);
  const unclip_view view = {sizeof view, mosaic.data(), 7, 5, 11, 7};
  ASSERT_EQ(unclip_render_preview(analysis.handle(), nullptr, 4, &view, &view), UNCLIP_OK);
  EXPECT_TRUE(same_bits(mosaic, part_of(whole)));

  for (const float scale : {1.5F, 6.0F, std::nanf("")})
    EXPECT_EQ(unclip_render_preview(analysis.handle(), nullptr, scale, &view, &view), UNCLIP_INVALID_ARGUMENT) << scale;
}

}  // namespace
}  // namespace unclip::testing
