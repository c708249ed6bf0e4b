// A new white balance without a new analysis.
#include <gtest/gtest.h>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

constexpr Light warmer = {2.9F, 1, 1.1F};

std::vector<float> multiplied(const Shot& shot, std::vector<float> mosaic, Light gains) {
  for (int i = 0; i < std::ssize(mosaic); ++i)
    mosaic[i] *= gains[shot.colour(i % shot.camera.width, i / shot.camera.width)];
  return mosaic;
}

void apply_balance(Shot& shot, const Analysed& analysis, Light gains) {
  shot.readings = multiplied(shot, shot.readings, gains);
  for (int colour = 0; colour < 3; ++colour) shot.sensor.clip[colour] *= gains[colour], shot.sensor.neutral[colour] = 0;
  ASSERT_EQ(unclip_analysis_set_balance(analysis.handle(), &shot.sensor), UNCLIP_OK) << unclip_error_message();
}

void expect_same_light(Shot shot, unclip_device* device) {
  const Shot original = shot;
  const unclip_analysis_options options = {.size = sizeof options, .clip_threshold = 0.98F};
  const Analysed analysis(shot, device, 0, Analysed(shot, cpu(), options).save(0));
  const std::vector<float> before = analysis.render();
  apply_balance(shot, analysis, warmer);
  EXPECT_LT(tolerances_apart(analysis.render(), multiplied(shot, before, warmer)), 0.1);

  shot = original;
  ASSERT_EQ(unclip_analysis_set_balance(analysis.handle(), &shot.sensor), UNCLIP_OK);
  EXPECT_TRUE(same_bits(analysis.render(), before));
}

TEST(Balance, GivesTheSameLightAndCanBeTakenBackOnBothBackEnds) {
  for (unclip_device* device : {cpu(), opencl()}) expect_same_light(shoot_glow({.width = 36, .height = 24}), device);
}

TEST(LargeBalance, KeepsARolloffUndone) { expect_same_light(shoot_hazy_sky(0.8F), cpu()); }

TEST(Balance, MovesTheNeutralOfFlatColour) {
  Shot shot = shoot_glow();
  const Analysed analysis(shot);
  apply_balance(shot, analysis, warmer);
  shot.camera.neutral = {1, 1, 1};
  EXPECT_GT(angle_between(shot.light(analysis.render(), 45, 29), {1, 1, 1}), 10);
  const std::vector<float> flat = analysis.render({.size = sizeof(unclip_render_options), .flat_colour = 1});
  EXPECT_LT(angle_between(shot.light(flat, 45, 29), {1, 1, 1}), 0.5);
}

}  // namespace
}  // namespace unclip::testing
