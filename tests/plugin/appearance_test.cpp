// The faults that a photographer sees at once, each on a scene that provokes it.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

class LargeAppearance : public ::testing::TestWithParam<Filter> {
 protected:
  void take(const Scene& scene) {
    shot_ = shoot({.width = 480, .height = 360, .filter = GetParam()}, scene);
    result_ = rebuild(shot_);
  }

  Light rebuilt(int x, int y, int side = 6) const { return shot_.light(result_, x, y, side); }
  Light truth(int x, int y, int side = 6) const { return shot_.light(shot_.truth, x, y, side); }
  double stops_over(int x, int y) const { return std::log2(rebuilt(x, y)[1] / truth(x, y)[1]); }
  double hue_error(int x, int y) const { return angle_between(rebuilt(x, y), truth(x, y)); }

  /// The largest value of `measure(x, y)` over the frame.
  static double worst(const std::function<double(int, int)>& measure) {
    double largest = 0;
    for (int y = 0; y <= 346; y += 2) {
      for (int x = 0; x <= 462; x += 2) largest = std::max(largest, measure(x, y));
    }
    return largest;
  }

  Shot shot_;
  std::vector<float> result_;
};

// Limits, in stops and in degrees between two colours. An error that varies slowly may be larger than one that shows
// against its neighbour.
constexpr double faintest_step = 0.03, faintest_tint = 0.05, faintest_hue_step = 1, same_hue = 4;

constexpr Light white = {1, 1, 1}, sky_blue = {0.75F, 1, 1.35F}, bark = {0.04F, 0.03F, 0.015F};

Light sun_in_haze(float x, float y) {
  return 0.4F * sky_blue + 4 * bell(x - 240, y - 180, 110) * Light{1.1F, 1, 0.85F};
}

TEST_P(LargeAppearance, NoMagenta) {
  take(sun_in_haze);
  ASSERT_LT(tint_of(shot_.light(shot_.readings, 240, 180)), -0.8);
  EXPECT_LT(worst([&](int x, int y) { return std::abs(tint_of(rebuilt(x, y)) - tint_of(truth(x, y))); }),
            faintest_tint);
}

TEST_P(LargeAppearance, NoContourWhereOneMoreChannelClips) {
  take(sun_in_haze);
  const auto kink = [&](int x, int y) {
    return std::abs(stops_over(x, y) - 2 * stops_over(x + 6, y) + stops_over(x + 12, y));
  };
  EXPECT_LT(worst(kink), faintest_step);
  EXPECT_LT(worst([&](int x, int y) { return std::abs(hue_error(x, y) - hue_error(x, y + 6)); }),
            faintest_hue_step / 2);
}

TEST_P(LargeAppearance, NoGreyDipAtAHorizon) {
  take([](float x, float y) { return mix(sun_in_haze(x, y - 40), bark, edge(y - 240)); });
  const float above = rebuilt(237, 190)[1];
  ASSERT_GT(above, 3);
  for (int y = 196; y <= 228; y += 4) EXPECT_GT(rebuilt(237, y)[1], 0.95 * above) << y;
}

TEST_P(LargeAppearance, NoFringeAlongBranches) {
  const auto distance = [](float x, float y) { return std::abs(std::fmod(x + 0.4F * y, 60.0F) - 30) / 1.08F - 4; };
  take([&](float x, float y) { return mix(bark, (0.8F + x / 160) * sky_blue, edge(distance(x, y))); });
  const auto clearance = [&](int x, int y) {
    return distance(static_cast<float>(x) + 2.5F, static_cast<float>(y) + 2.5F);
  };
  // The mean colour error beside a branch, against that in the middle of the gap.
  Light beside = {}, between = {};
  for (int i = 0; i < 70 * 58; ++i) {
    const int x = 30 + i % 70 * 6, y = 6 + i / 70 * 6;
    const Light found = rebuilt(x, y), wanted = truth(x, y);
    const Light error = {found[0] / wanted[0], found[1] / wanted[1], found[2] / wanted[2]};
    if (clearance(x, y) > 1 && clearance(x, y) < 6) beside = beside + error;
    if (clearance(x, y) > 16) between = between + error;
  }
  EXPECT_LT(angle_between(beside, between), faintest_hue_step);
  EXPECT_LT(angle_between(between, white), same_hue);
  // Neither darker nor brighter at a branch than between two.
  for (const int gap : {140, 260, 380}) {
    for (const int step : {-22, -18, 12, 16}) {
      EXPECT_NEAR(stops_over(gap + step, 98), stops_over(gap - 3, 98), 0.33) << gap << " + " << step;
    }
  }
}

// Demosaicing draws a maze where the greens of one row differ from those of the next.
TEST_P(LargeAppearance, NoMaze) {
  take(sun_in_haze);
  const auto imbalance = [&](int left, int top) {
    std::array<double, 2> sums = {}, counts = {};
    for (int i = 0; i < 12 * 13; ++i) {
      const int x = left + i % 12, y = top + i / 12;
      if (shot_.colour(x, y) != 1) continue;
      const double weight = 6.5 - std::abs(y - top - 6);  // centres both kinds of row on one place
      sums[y % 2] += weight * result_[shot_.at(x, y)] / sun_in_haze(static_cast<float>(x), static_cast<float>(y))[1];
      counts[y % 2] += weight;
    }
    return std::abs(sums[0] / counts[0] / (sums[1] / counts[1]) - 1);
  };
  EXPECT_LT(worst(imbalance), 0.007);
}

TEST_P(LargeAppearance, PanesOfOneSkyAgree) {
  // Only the outer panes show the sky's colour unclipped, and the frame is painted red.
  take([](float x, float y) {
    const float inside =
        std::min(std::abs(std::fmod(x + 40, 80.0F) - 40), std::abs(std::fmod(y + 60, 120.0F) - 60)) - 5;
    return mix({0.12F, 0.03F, 0.02F}, std::min(0.7F + x / 70, 3.2F) * sky_blue, edge(inside));
  });
  for (int x = 197; x < 380; x += 80) {
    EXPECT_LT(angle_between(rebuilt(x, 177), rebuilt(x + 80, 177)), faintest_hue_step) << x;
    EXPECT_LT(angle_between(rebuilt(x, 177), rebuilt(x, 57)), faintest_hue_step) << x;
    EXPECT_NEAR(std::log2(rebuilt(x, 177)[1] / rebuilt(x + 80, 177)[1]), 0, 0.25) << x;
    EXPECT_LT(hue_error(x, 177), same_hue) << x;
  }
}

TEST_P(LargeAppearance, AColouredLampKeepsItsHue) {
  for (const Light lamp : {Light{0.12F, 0.25F, 1}, Light{1, 0.1F, 0.06F}, Light{0.15F, 1, 0.3F}}) {
    take([&](float x, float y) { return 0.02F * white + 40 * bell(x - 240, y - 180, 22) * lamp; });
    EXPECT_LT(worst([&](int x, int y) { return hue_error(x, y); }), same_hue) << lamp[0];
  }
}

TEST_P(LargeAppearance, ACloudDoesNotTakeTheColourOfLeaves) {
  take([](float x, float y) {
    const float leaves = edge(x - 290 + 14 * std::sin(y / 7) + 6 * std::sin(y / 3));
    return mix((0.6F + 3 * bell(x - 260, y - 180, 120)) * white, {0.25F, 0.6F, 0.08F}, leaves);
  });
  for (int y = 120; y <= 240; y += 20) EXPECT_LT(angle_between(rebuilt(255, y), white), faintest_hue_step) << y;
}

TEST_P(LargeAppearance, AFlatSkyDoesNotSwellIntoASun) {
  // Red, the last to clip, does so at 2.22.
  const auto overcast = [](float x, float y) { return (2.1F + 0.25F * bell(x - 240, y - 150, 170)) * white; };
  const auto swell = [&](int x, int y) { return stops_over(x, y); };
  take(overcast);
  EXPECT_LT(worst(swell), 0.2);
  take([&](float x, float y) { return mix(overcast(x, y), bark, edge(y - 200)); });
  EXPECT_LT(worst(swell), 0.33);
}

TEST_P(LargeAppearance, ALampHardlyChangesAnotherHighlight) {
  const auto scene = [](float lamp) {
    return [=](float x, float y) {
      const float far = x > 300 ? lamp * bell(x - 360, y - 180, 25) : 0;
      return 0.3F * sky_blue + 5 * bell(x - 140, y - 180, 50) * white + far * Light{1, 0.3F, 0.1F};
    };
  };
  take(scene(0));
  const Light alone = rebuilt(140, 180);
  take(scene(30));
  EXPECT_LT(angle_between(rebuilt(140, 180), alone), faintest_hue_step / 2);
  EXPECT_NEAR(std::log2(rebuilt(140, 180)[1] / alone[1]), 0, faintest_step);
}

TEST_P(LargeAppearance, PanesAgreeBehindPurpleFringesWhileARedLampStaysRed) {
  constexpr Light red = {1, 0.1F, 0.06F};
  take([&](float x, float y) {
    const float inside =
        std::min({std::abs(std::fmod(x + 40, 80.0F) - 40), std::abs(std::fmod(y + 60, 120.0F) - 60), 320 - x}) - 8;
    const Light sky = (y < 120 ? 0.8F : 1.45F + x / 400) * sky_blue;
    const float haze = x < 160 ? 0.25F : 0.1F;  // of red and blue, which lies out of focus
    const float sharp = edge(inside), fringed = std::lerp(sharp, edge(inside / 3), haze);
    return Light{fringed * sky[0], sharp * sky[1], fringed * sky[2]} + bark + 30 * bell(x - 410, y - 180, 16) * red;
  });
  for (int x = 37; x < 240; x += 80) {
    EXPECT_LT(angle_between(rebuilt(x, 177), rebuilt(x + 80, 297)), faintest_hue_step) << x;
    EXPECT_LT(hue_error(x, 177), same_hue) << x;
  }
  EXPECT_LT(hue_error(407, 177), same_hue);
}

TEST_P(LargeAppearance, GreenAloneIsRebuiltToWithinTheNoise) {
  take([](float x, float y) {
    return (0.7F + 0.55F * bell(x - 240, y - 180, 160)) * mix(sky_blue, white, 0.3F + y / 600);
  });
  ASSERT_EQ(shot_.light(shot_.readings, 240, 180)[1], 1);
  EXPECT_LT(shot_.stops_off(result_), 2 * std::log2(1 + shot_.camera.noise));
}

TEST_P(LargeAppearance, ABlownSkyTurnsNeitherGreenNorVioletFromWhatIsUnderIt) {
  for (const Light ground : {Light{0.3F, 0.38F, 0.22F}, Light{0.36F, 0.22F, 0.34F}}) {
    for (const float sky : {1.4F, 6.0F}) {
      take([&](float x, float y) { return mix(sky * white, ground, edge(y - 270 + 9 * std::sin(x / 11))); });
      EXPECT_LT(std::abs(tint_of(rebuilt(240, 120))), 3 * faintest_tint) << ground[1] << ", " << sky;
    }
  }
}

TEST_P(LargeAppearance, ASpeckJustUnderSaturationDentsNoSky) {
  // Red, the last to clip, does so at 2.22.
  const auto scene = [](float speck) {
    return [=](float x, float y) {
      const bool is_speck = std::abs(x - 239.5F) < 2 && std::abs(y - 119.5F) < 2;
      return mix((is_speck ? speck : 8) * white, bark, edge(y - 270));
    };
  };
  take(scene(8));
  const float without = rebuilt(237, 150)[1];
  take(scene(2.18F));
  EXPECT_NEAR(std::log2(rebuilt(237, 150)[1] / without), 0, 0.2);
}

TEST_P(LargeAppearance, ASpoiltColumnAtTheEdgeStainsNothing) {
  take([](float x, float y) { return x < 1 ? Light{9, 9, 0.6F} : (0.6F + 5 * bell(x, y - 180, 200)) * white; });
  EXPECT_LT(hue_error(30, 180), faintest_hue_step);
}

INSTANTIATE_TEST_SUITE_P(, LargeAppearance, ::testing::Values(Filter::bayer, Filter::xtrans),
                         [](const auto& run) { return run.param == Filter::bayer ? "Bayer" : "XTrans"; });

}  // namespace
}  // namespace unclip::testing
