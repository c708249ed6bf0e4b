#include "files/dng/scale.h"

#include <gtest/gtest.h>

#include <cmath>

#include "files/raw/simulated_sensor.h"

namespace unclip {
namespace {

constexpr float range = 16383 - 512;

Raw fourteen_bits() { return expose({.black = 512, .white = 16383}, sun_in_orange_sky).raw; }

TEST(Scale, ChangesNothingWhenNothingIsRebuilt) {
  const Scale scale = choose_scale(fourteen_bits(), 0, Depth::integer_16);
  EXPECT_EQ(scale.gain, 1);
  EXPECT_EQ(scale.black, 512);
  EXPECT_EQ(scale.white, 16383);
  EXPECT_EQ(scale.headroom, 0);
  EXPECT_EQ(scale.bits_lost, 0);
}

TEST(Scale, OnlyRaisesWhiteWhileThereIsRoom) {
  const Scale scale = choose_scale(fourteen_bits(), 3.9F * range, Depth::integer_16);
  EXPECT_EQ(scale.gain, 1);
  EXPECT_EQ(scale.black, 512);
  EXPECT_EQ(scale.bits_lost, 0);
  EXPECT_NEAR((scale.white - 512) / (3.9 * range), 1.03, 1e-4);
  EXPECT_NEAR(scale.headroom, std::log2(3.9 * 1.03), 1e-4);
}

TEST(Scale, ThreeStopsCostFourteenBitDataOneBit) {
  const Raw raw = fourteen_bits();
  const float ceiling = ceiling_for_16_bits(raw, find_levels(raw));
  const Scale scale = choose_scale(raw, ceiling, Depth::integer_16);
  EXPECT_LE(scale.headroom, 3);
  EXPECT_GT(scale.headroom, 2.999);
  EXPECT_NEAR(scale.bits_lost, 1, 0.05);
  EXPECT_EQ(scale.white, 65535);
  EXPECT_LT(scale.black + scale.gain * ceiling, 0.98 * scale.white);
}

TEST(Scale, FloatsLoseNothingAtAnyHeadroom) {
  const Scale scale = choose_scale(fourteen_bits(), 100 * range, Depth::float_32);
  EXPECT_EQ(scale.bits_lost, 0);
  EXPECT_NEAR(scale.gain * 100 * range, 1 / 1.03, 1e-4);
}

TEST(Scale, TheCeilingLiesAboveEveryLevel) {
  const Levels levels = {{{1000, true, 488}, {16383, false, range}, {16383, false, range}}};
  EXPECT_GT(ceiling_for_16_bits(fourteen_bits(), levels), range);
}

}  // namespace
}  // namespace unclip
