#include "files/dng/scale.h"

#include <gtest/gtest.h>

#include <cmath>

#include "files/raw/simulated_sensor.h"

namespace unclip {

using namespace files;

namespace {

constexpr float span = 16383 - 512;

Raw frame_of(int floor, int top) {
  return expose({.width = 24, .height = 24, .black = floor, .white = top}, sun_in_orange_sky).raw;
}

TEST(Scale, ChangesNothingWhenNothingIsRebuilt) {
  const Scale scale = scale_for_peak(frame_of(512, 16383), 0, Depth::integer_16);
  EXPECT_EQ(scale.gain, 1);
  EXPECT_EQ(scale.span, span);
  EXPECT_EQ(scale.headroom, 0);
  EXPECT_EQ(scale.bits_lost, 0);
}

TEST(Scale, OnlyRaisesWhiteWhileThereIsRoom) {
  const Scale scale = scale_for_peak(frame_of(512, 16383), 3.9F * span, Depth::integer_16);
  EXPECT_EQ(scale.gain, 1);
  EXPECT_EQ(scale.bits_lost, 0);
  EXPECT_NEAR(scale.span / (3.9 * span), 1.03, 1e-4);
  EXPECT_NEAR(scale.headroom, std::log2(3.9 * 1.03), 1e-4);
}

TEST(Scale, TheDefaultLosesNoCountOnAnySensor) {
  for (int top = 1023; top <= 65535; top += 1344) {
    for (const float gain : {1.0F, 1.7F}) {
      const Raw raw = frame_of(top / 30, top);
      const Reach reach = {0.9F * raw.span(), gain};
      const Room room = plan_room(raw, reach, {});
      const bool integers_have_room = std::exp2(1.5F) * reach.saturation * gain <= 65535 - raw.black.highest();
      EXPECT_EQ(room.depth, integers_have_room ? Depth::integer_16 : Depth::float_32) << top;
      EXPECT_EQ(scale_for_peak(raw, room.ceiling * gain, room.depth).bits_lost, 0) << top;

      const float stops = common_headroom(raw, reach, {});
      EXPECT_EQ(scale_for_headroom(raw, stops, plan_room(raw, reach, {.headroom = stops}).depth).bits_lost, 0) << top;
    }
  }
}

TEST(Scale, ThreeStopsInIntegersCostFourteenBitDataOneBit) {
  const Raw raw = frame_of(512, 16383);
  EXPECT_EQ(plan_room(raw, {span}, {.headroom = 3}).depth, Depth::float_32);
  EXPECT_NEAR(scale_for_headroom(raw, 3, Depth::integer_16).bits_lost, 1, 0.05);
}

TEST(Scale, FloatsLoseNothingAtAnyHeadroom) {
  const Scale scale = scale_for_peak(frame_of(512, 16383), 100 * span, Depth::float_32);
  EXPECT_EQ(scale.bits_lost, 0);
  EXPECT_NEAR(scale.gain * 100 * span, 1 / 1.03, 1e-4);
}

TEST(Scale, TheCeilingLiesAboveAColourThatNeverClips) {
  EXPECT_GT(plan_room(frame_of(512, 16383), {488}, {}).ceiling, span);
}

}  // namespace
}  // namespace unclip
