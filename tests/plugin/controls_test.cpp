// What a photographer can set.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

std::vector<float> render_with(const Analysed& analysis, float unclip_render_options::*field, float value) {
  auto options = blank<unclip_render_options>();
  options.*field = value;
  return analysis.render(options);
}

TEST(Strength, ScalesTheDomeAndNothingElse) {
  const Shot shot = shoot_glow();
  const Analysed analysis(shot);
  const auto green = [&](float extra, int x) {
    return shot.light(render_with(analysis, &unclip_render_options::extra_strength, extra), x, 30, 4)[1];
  };
  const float flat = green(-1, 46), solved = green(0, 46);
  EXPECT_NEAR(flat, 1 / (0.45 * 1.15), 0.03);  // where red, the last to clip, does so
  EXPECT_GT(solved, 1.5 * flat);
  EXPECT_NEAR(green(1, 46) / solved, solved / flat, 0.01);
  EXPECT_GT(green(0, 20), 1.05);
  EXPECT_EQ(green(1, 20), green(0, 20));
}

TEST(FlatColour, LeadsFromTheRebuiltColourToNeutral) {
  const Shot shot = shoot_glow();
  const Analysed analysis(shot);
  const auto saturation = [&](float flat) {
    return angle_between(shot.light(render_with(analysis, &unclip_render_options::flat_colour, flat), 45, 29),
                         {1, 1, 1});
  };
  EXPECT_NEAR(saturation(0), angle_between({1.15F, 1, 0.8F}, {1, 1, 1}), 0.5);
  EXPECT_NEAR(saturation(0.5F), saturation(0) / 2, 0.3);
  EXPECT_LT(saturation(1), 0.2);
}

TEST(FlatColour, LeavesNoMagentaAroundAnOrangeCore) {
  const Shot shot = shoot({}, [](float x, float y) {
    return (0.2F + 5 * bell(x - 48, y - 32, 28)) * Light{1.8F, 1, 0.45F};
  });
  const std::vector<float> flat = render_with(Analysed(shot), &unclip_render_options::flat_colour, 1);
  for (int x = 0; x <= 46; x += 2) EXPECT_GT(tint_of(shot.light(flat, x, 30, 4)), -0.05) << x;
}

TEST(Ceiling, CompressesAllChannelsByOneFactor) {
  const Shot shot = shoot_glow();
  const Analysed analysis(shot);
  const std::vector<float> free = analysis.render(),
                           held = render_with(analysis, &unclip_render_options::ceiling, 2.8F);
  ASSERT_GT(std::ranges::max(free), 2.8F);
  EXPECT_LT(std::ranges::max(held), 2.8F);
  EXPECT_LT(angle_between(shot.light(held, 45, 29), shot.light(free, 45, 29)), 0.1);
  EXPECT_GT(shot.light(held, 45, 29)[1], shot.light(held, 36, 29)[1]);
  EXPECT_EQ(shot.light(held, 18, 30, 4), shot.light(free, 18, 30, 4));
}

// The grain in the middle of the glow, as it would be at the clip level.
double grain_of(const Shot& shot, const std::vector<float>& grainy, const std::vector<float>& smooth) {
  double sum = 0;
  for (int i = 0; i < 40 * 40; ++i) {
    const std::size_t at = shot.at(shot.camera.width / 2 - 20 + i % 40, shot.camera.height / 2 - 20 + i / 40);
    sum += std::pow(grainy[at] - smooth[at], 2) / smooth[at];
  }
  return std::sqrt(sum / (40 * 40));
}

TEST(Grain, MatchesTheNoiseOfTheRim) {
  for (const Filter filter : {Filter::bayer, Filter::xtrans}) {
    for (const float noise : {0.004F, 0.02F}) {
      const Shot shot = shoot_glow({.width = 384, .height = 256, .filter = filter, .noise = noise});
      const Analysed analysis(shot);
      EXPECT_NEAR(grain_of(shot, render_with(analysis, &unclip_render_options::grain, 1), analysis.render()), noise,
                  0.2 * noise);
    }
  }
}

TEST(Grain, IsSeededByThePositionOnTheSensor) {
  const auto grain = [](int origin, int x) {
    const Shot shot = shoot_glow({.width = 192, .height = 128, .x = origin});
    const Analysed analysis(shot);
    const std::vector<float> smooth = analysis.render(),
                             grainy = render_with(analysis, &unclip_render_options::grain, 1);
    std::vector<bool> raised;
    for (int y = 50; y < 80; ++y) raised.push_back(grainy[shot.at(x, y)] > smooth[shot.at(x, y)]);
    return raised;
  };
  EXPECT_EQ(grain(0, 100), grain(10, 90));
  EXPECT_NE(grain(0, 100), grain(10, 100));
}

TEST(ClipThreshold, RebuildsWhatLiesJustUnderTheLevel) {
  Shot shot = shoot_glow();
  const float usual = shot.light(rebuild(shot), 45, 29)[1];
  for (float& reading : shot.readings) reading = std::min(reading, 0.97F);
  EXPECT_TRUE(same_bits(rebuild(shot), shot.readings));
  auto options = blank<unclip_analysis_options>();
  options.clip_threshold = 0.96F;
  EXPECT_NEAR(shot.light(Analysed(shot, cpu(), options).render(), 45, 29)[1], usual, 0.1 * usual);
}

TEST(Mask, CountsTheClippedChannelsOnBothBackEnds) {
  const Shot shot = shoot({.width = 64, .height = 12}, [](float x, float) {
    return std::exp2((x - 24) / 24) * Light{1, 1, 1};
  });
  for (unclip_device* device : {cpu(), opencl()}) {
    std::vector<float> mask(shot.readings.size(), -1);
    const unclip_view view = shot.view(mask);
    ASSERT_EQ(unclip_render_mask(Analysed(shot, device).handle(), &view), UNCLIP_OK);
    // Green clips from 24, blue from 39 and red from 52.
    for (const auto& [x, count] : {std::pair{10, 0}, {30, 1}, {45, 2}, {60, 3}}) EXPECT_EQ(mask[shot.at(x, 5)], count);
  }
}

TEST(LargeRolloff, IsFoundAndAtLeastHalvesTheError) {
  auto keep = blank<unclip_analysis_options>();
  keep.keep_rolloff = 1;
  for (const auto& [filter, device] : {std::pair{Filter::bayer, cpu()}, {Filter::xtrans, opencl()}}) {
    const Shot shot = shoot_hazy_sky(0.8F, filter);
    const Analysed corrected(shot, device), kept(shot, device, keep);
    EXPECT_NEAR(corrected.report().rolloff_gain, 0.8 + 0.2 * 1.571, 0.03);
    EXPECT_EQ(kept.report().rolloff_gain, 1);
    const std::vector<float> result = corrected.render();
    EXPECT_LT(shot.stops_off(result), shot.stops_off(kept.render()) / 2);
    EXPECT_TRUE(std::ranges::equal(shot.readings, result, [](float in, float out) { return in > 0.8F || out == in; }));
  }
}

TEST(LargeRolloff, IsNotFoundOnAHardClip) {
  const Shot shot = shoot_hazy_sky(1);
  const Analysed analysis(shot);
  EXPECT_EQ(analysis.report().rolloff_gain, 1);
  EXPECT_TRUE(
      std::ranges::equal(shot.readings, analysis.render(), [](float in, float out) { return in >= 1 || out == in; }));
}

}  // namespace
}  // namespace unclip::testing
