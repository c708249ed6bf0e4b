// Saturated photosites that read less than their clip level.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "files/raw/photograph.h"
#include "files/raw/simulated_sensor.h"

namespace unclip {

using namespace files;

namespace {

constexpr int top_count = 4095, top_range = 4095 - 256;

TEST(Holes, AreFilledWhereTheSensorSaturatesUnevenly) {
  auto [before, truth] = expose({}, sun_in_orange_sky);
  for (int y = 0; y < truth.height(); y += 2) {  // two in five photosites of the red rows fill up to 6% early
    for (int x = 0; x < truth.width(); ++x) {
      const float limit = top_count + top_range * std::lerp(-0.06F, 0.09F, lattice_random(x, y, 3));
      before.counts(x, y) = static_cast<std::uint16_t>(std::min<float>(before.counts(x, y), limit));
    }
  }
  const auto [raw, levels] = Photograph(before);

  int specks_before = 0, specks = 0, far_from_the_level = 0;
  for (int y = 0; y < truth.height(); ++y) {
    for (int x = 0; x < truth.width(); ++x) {
      const float level = levels.colours[raw.filter.tiled(x, y)].count;
      specks_before += truth(x, y) > 1.2 * top_range && before.counts(x, y) < top_count;
      specks += truth(x, y) > 1.2 * top_range && raw.counts(x, y) < level;
      far_from_the_level += truth(x, y) < 0.91 * top_range && raw.counts(x, y) != before.counts(x, y);
    }
  }
  EXPECT_GT(specks_before, 500);
  EXPECT_LE(specks, specks_before / 200);
  EXPECT_EQ(far_from_the_level, 0);
}

TEST(Holes, AreNotSeenInTheNoiseOfAHardClip) {
  for (const float electrons : {30000.0F, 2000.0F, 200.0F}) {
    for (const Plane<std::uint8_t>& filter : {bayer_filter(), xtrans_filter()}) {
      const Raw raw = expose({.filter = filter, .electrons = electrons}, sun_in_orange_sky).raw;
      EXPECT_TRUE(Photograph(raw).raw.counts == raw.counts) << electrons;
    }
  }
}

TEST(Holes, DeadAndFocusPhotositesInAHighlightCountAsClipped) {
  for (const Plane<std::uint8_t>& filter : {bayer_filter(), xtrans_filter()}) {
    for (const int reading : {0, 256, top_count / 2}) {
      auto [raw, truth] = expose({.filter = filter}, sun_in_orange_sky);
      const Plane<std::uint16_t> sound = raw.counts;
      for (int i = 0; i < truth.width() * truth.height(); i += 67) {
        if (truth.values()[i] > 1.5 * top_range) raw.counts.values()[i] = reading;
      }
      ASSERT_FALSE(raw.counts == sound);
      EXPECT_TRUE(Photograph(raw).raw.counts == sound) << reading;
      EXPECT_TRUE(Photograph(raw, Rgb{top_count, top_count, top_count}).raw.counts == sound) << reading;
    }
  }
}

TEST(Holes, AFewDimSpecksInAHighlightAreMeasurements) {
  auto [raw, truth] = expose({}, sun_in_orange_sky);
  for (const int x : {110, 121, 132}) raw.counts(x, 81) = 3300;
  ASSERT_GT(truth(110, 81), 1.5 * top_range);
  EXPECT_TRUE(Photograph(raw).raw.counts == raw.counts);
}

/// A wide, bright light, with `dark(x, y)` in front of it.
Raw light_behind(auto dark) {
  return expose({},
                [&](float x, float y) {
                  const float light =
                      dark(x - 0.66F, y - 0.5F) ? 0.1F : 0.2F + 40 * std::exp(-std::hypot(x - 0.66F, y - 0.5F) / 0.07F);
                  return Rgb{light, light, light};
                })
      .raw;
}

TEST(Holes, ABlackSunIsFilled) {
  Raw raw = light_behind([](float, float) { return false; });
  const Plane<std::uint16_t> sound = raw.counts;
  for (int y = 80; y < 100; ++y) {
    for (int x = 109; x < 129; ++x) raw.counts(x, y) = std::hypot(x - 119, y - 90) < 7 ? 256 : raw.counts(x, y);
  }
  EXPECT_TRUE(Photograph(raw).raw.counts == sound);
}

TEST(Holes, ThingsInFrontOfALightAreLeftAsTheyAre) {
  const Raw wire = light_behind([](float x, float y) { return std::abs(x + 0.3F * y) < 0.006F; });
  const Raw leaf = light_behind([](float x, float y) { return std::abs(x) < 0.06F && std::abs(y) < 0.015F; });
  for (const Raw& raw : {wire, leaf}) EXPECT_TRUE(Photograph(raw).raw.counts == raw.counts);
}

}  // namespace
}  // namespace unclip
