#include "files/raw/levels.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "files/raw/simulated_sensor.h"

namespace unclip {

using namespace files;

namespace {

constexpr int black = 512, white = 16383;
using Counts = std::array<float, 3>;

Rgb dim_gradient(float x, float y) { return {0.1F + 0.3F * x, 0.1F + 0.3F * y, 0.2F}; }

std::array<ClipLevel, 3> levels_of(Raw raw) { return settle_clip_levels(raw).colours; }

/// The shading at a photosite of the test's frame.
Rgb gain_at(const ClipLevels& levels, int x, int y) {
  const pipeline::Shading& grid = levels.shading;
  if (grid.width() == 0) return {1, 1, 1};
  const float column = (grid.width() - 1.001F) * x / 239, row = (grid.height() - 1.001F) * y / 179;
  const int left = static_cast<int>(column), top = static_cast<int>(row);
  Rgb gain;
  for (int colour = 0; colour < 3; ++colour) {
    const auto across = [&](int at) {
      return std::lerp(grid(left, at)[colour], grid(left + 1, at)[colour], column - left);
    };
    gain[colour] = std::lerp(across(top), across(top + 1), row - top);
  }
  return gain;
}

class LevelsTest : public testing::TestWithParam<bool> {
 protected:
  static Plane<std::uint8_t> filter() { return GetParam() ? xtrans_filter() : bayer_filter(); }

  /// A sensor whose photosites saturate anywhere from `saturation` up to `smear` counts above it.
  static Raw photograph(const Scene& scene, const Counts& saturation = {white, white, white}, int smear = 0) {
    auto [raw, truth] = expose({.filter = filter(), .black = black, .white = white}, scene);
    for (int y = 0; y < truth.height(); ++y) {
      for (int x = 0; x < truth.width(); ++x) {
        const float limit = saturation[raw.filter.tiled(x, y)] + (smear + 1) * lattice_random(x, y, 9);
        raw.counts(x, y) = static_cast<std::uint16_t>(std::min(black + truth(x, y), limit));
      }
    }
    return raw;
  }

  static void add_hot_pixels(Raw& raw, int count) {
    for (int i = 0; i < 150; ++i) {
      raw.counts(static_cast<int>(lattice_random(i, 0, 5) * raw.counts.width()),
                 static_cast<int>(lattice_random(i, 0, 6) * raw.counts.height())) = count;
    }
  }

  static Counts counts_of(const Raw& raw) {
    const auto levels = levels_of(raw);
    return {levels[0].count, levels[1].count, levels[2].count};
  }

  static void expect_no_plateau(const Raw& raw) {
    for (const ClipLevel& level : levels_of(raw)) {
      EXPECT_FALSE(level.has_plateau);
      EXPECT_EQ(level.count, white);
      EXPECT_GT(level.value, std::ranges::max(subtract_black(raw).values()));
    }
  }
};

INSTANTIATE_TEST_SUITE_P(, LevelsTest, testing::Bool(),
                         [](const auto& test) { return test.param ? "XTrans" : "Bayer"; });

TEST_P(LevelsTest, FindsAHardClipAtTheDeclaredWhite) {
  for (const ClipLevel& level : levels_of(photograph(sun_in_orange_sky))) {
    EXPECT_TRUE(level.has_plateau);
    EXPECT_EQ(level.count, white);
    EXPECT_EQ(level.value, white - black);
  }
}

TEST_P(LevelsTest, FindsEachColoursLevelUnderAWhiteThatIsFarTooHigh) {
  Raw raw = photograph(sun_in_orange_sky, {12000, 15000, 13500});
  raw.white = 65535;
  EXPECT_EQ(counts_of(raw), (Counts{12000, 15000, 13500}));
}

TEST_P(LevelsTest, FindsAPlateauAboveTheDeclaredWhite) {
  Raw raw = photograph(sun_in_orange_sky);
  raw.white = 15000;
  EXPECT_EQ(counts_of(raw), (Counts{white, white, white}));
}

TEST_P(LevelsTest, AColourThatNeverClipsHasTheDeclaredWhite) {
  const auto amber = [](float x, float y) {
    return Rgb{sun_in_orange_sky(x, y)[0], sun_in_orange_sky(x, y)[1] / 2, 0};
  };
  const auto levels = levels_of(photograph(amber, {15000, 15000, 15000}));
  EXPECT_EQ(levels[0].count, 15000);
  EXPECT_EQ(levels[1].count, 15000);
  EXPECT_EQ(levels[2].count, white);
  EXPECT_FALSE(levels[2].has_plateau);
}

TEST_P(LevelsTest, GivesTheLowerEdgeOfASmearedPlateau) {
  for (const int smear : {30, 150, 450}) {
    for (const int level : counts_of(photograph(sun_in_orange_sky, {14500, 14500, 14500}, smear))) {
      EXPECT_LE(level, 14500) << smear;
      EXPECT_GE(level, 14500 - 75) << smear;  // two bins of the histogram
    }
  }
}

TEST_P(LevelsTest, LooksPastTheSpikeWhereASmearIsCutOff) {
  // Red and blue clip at a hard edge, with nothing varying under them, and green clips on a slope too.
  const auto window = [](float x, float y) { return x < 0.6F ? Rgb{9, 9, 9} : Rgb{0.9F + y / 2, 1.3F, 0.6F + y / 2}; };
  Raw raw = photograph(window, {14500, 14500, 14500}, 300);
  for (std::uint16_t& count : raw.counts.values()) count = std::min<int>(count, 14795);
  for (const float level : counts_of(raw)) EXPECT_NEAR(level, 14500 - 40, 40);
}

TEST_P(LevelsTest, TakesTheLowerOfTwoGreens) {
  Raw raw = photograph(sun_in_orange_sky, {15000, 15000, 15000});
  for (int y = 0; y < raw.counts.height(); y += 2) {
    for (int x = 0; x < raw.counts.width(); ++x) {
      if (raw.filter.tiled(x, y) == 1) raw.counts(x, y) = std::min<int>(raw.counts(x, y), 14900);
    }
  }
  EXPECT_LE(counts_of(raw)[1], 14900);
  EXPECT_GE(counts_of(raw)[1], 14900 - 75);
}

TEST_P(LevelsTest, HotPixelsAboveThePlateauDoNotMoveIt) {
  for (const int hot : {15100, white}) {
    Raw raw = photograph(sun_in_orange_sky, {15000, 15000, 15000});
    add_hot_pixels(raw, hot);
    EXPECT_EQ(counts_of(raw), (Counts{15000, 15000, 15000})) << hot;
  }
}

TEST_P(LevelsTest, FindsAGlintOfAFewPhotosites) {
  const auto glint = [](float x, float y) {
    return std::hypot(x - 0.5F, y - 0.5F) < 0.013F ? Rgb{4, 4, 4} : dim_gradient(x, y);
  };
  for (const ClipLevel& level : levels_of(photograph(glint))) EXPECT_TRUE(level.has_plateau);
}

TEST_P(LevelsTest, InventsNothingInAnUnclippedFrame) {
  Raw raw = photograph(dim_gradient);
  expect_no_plateau(raw);
  add_hot_pixels(raw, white);
  expect_no_plateau(raw);
}

TEST_P(LevelsTest, AHotPixelOnTheBorderIsNotClipped) {
  Raw raw = photograph(dim_gradient);
  raw.counts(0, 0) = white + 100;
  const float clip = levels_of(raw)[raw.filter(0, 0)].value;
  EXPECT_GT(clip, white + 100 - black);
}

TEST_P(LevelsTest, InventsNothingInADarkFrame) {
  expect_no_plateau(photograph([](float, float) { return Rgb{}; }));
}

TEST_P(LevelsTest, AFlatBrightWallIsNoPlateau) {
  for (const float brightness : {0.5F, 0.8F, 0.9F, 0.96F}) {
    SCOPED_TRACE(brightness);
    const Rgb wall = {brightness, brightness, brightness};
    expect_no_plateau(photograph([&](float x, float y) { return x > 0.5F ? wall : dim_gradient(x, y); }));
  }
}

TEST_P(LevelsTest, AWallJustUnderAHardClipIsNotPartOfIt) {
  const auto scene = [](float x, float y) { return x < 0.3F ? Rgb{0.975F, 0.975F, 0.975F} : sun_in_orange_sky(x, y); };
  EXPECT_EQ(counts_of(photograph(scene)), (Counts{white, white, white}));
}

TEST_P(LevelsTest, FindsTheLevelOfAFrameThatIsAllClipped) {
  const auto glare = [](float, float) { return Rgb{9, 9, 9}; };
  EXPECT_EQ(counts_of(photograph(glare, {15000, 15000, 15000})), (Counts{15000, 15000, 15000}));
}

TEST_P(LevelsTest, SeesThroughTheGapsOfALossyCurve) {
  const auto quantise = [](Raw raw) {
    for (std::uint16_t& count : raw.counts.values()) count = count / 64 * 64;
    return raw;
  };
  EXPECT_EQ(counts_of(quantise(photograph(sun_in_orange_sky))), (Counts{16320, 16320, 16320}));
  expect_no_plateau(quantise(photograph(dim_gradient)));
}

TEST_P(LevelsTest, TakesInAPlateauThatDriftsRingsOrIsSpread) {
  const auto noise = [](int x, int y) { return lattice_random(x, y, 1) + lattice_random(x, y, 2) - 1; };
  const std::map<std::string, std::function<float(int, int)>> limits = {
      {"drift", [](int x, int y) { return 14500 + 1.5F * x + 0.5F * y; }},
      {"ringing", [](int x, int y) { return 14500 + 200 * std::sin(0.8F * x) * std::cos(0.7F * y); }},
      {"dark frame", [&](int x, int y) { return 14500 + 120 * noise(x, y); }},
      {"shading", [](int x, int y) { return 12000 + 0.15F * ((x - 120) * (x - 120) + (y - 90) * (y - 90)); }}};
  for (const auto& [kind, limit] : limits) {
    auto [raw, truth] = expose({.filter = filter(), .black = black, .white = white}, [](float x, float y) {
      return y < 0.6F ? transform(diagonal({3, 3, 3}), sun_in_orange_sky(x, y)) : dim_gradient(x, y);
    });
    for (int i = 0; i < 240 * 180; ++i)
      raw.counts.values()[i] = static_cast<std::uint16_t>(std::min(black + truth.values()[i], limit(i % 240, i / 240)));
    const ClipLevels levels = settle_clip_levels(raw);
    int saturated = 0, missed = 0, invented = 0;
    for (int i = 0; i < 240 * 180; ++i) {
      const int x = i % 240, y = i / 240, colour = raw.filter.tiled(x, y);
      const float share = (black + truth(x, y)) / limit(x, y);
      const bool is_clipped = raw.counts(x, y) - black >= levels.colours[colour].value * gain_at(levels, x, y)[colour];
      saturated += share > 1;
      missed += share > 1 && !is_clipped;
      invented += share < 0.93F && is_clipped;
    }
    EXPECT_LE(missed, saturated / 500) << kind;
    EXPECT_EQ(invented, 0) << kind;
  }
}

TEST_P(LevelsTest, SmallLightsAndChartsThatAreNotClippedAreNoPlateau) {
  expect_no_plateau(photograph([](float x, float y) {
    return std::hypot(x - 0.5F, y - 0.5F) < 0.03F ? Rgb{0.85F, 0.8F, 0.7F} : dim_gradient(x, y);
  }));
  expect_no_plateau(photograph([](float x, float y) {
    const float light = 0.9F / std::exp2(std::floor(4 * x) / 2);
    return y < 0.5F ? Rgb{light, light, light} : dim_gradient(x, y);
  }));
}

TEST_P(LevelsTest, IgnoresTheMargins) {
  Raw raw = photograph([](float x, float y) { return y < 0.1F ? Rgb{9, 9, 9} : dim_gradient(x, y); });
  raw.visible = {0, 18, raw.counts.width(), raw.counts.height() - 18};
  expect_no_plateau(raw);
}

}  // namespace
}  // namespace unclip
