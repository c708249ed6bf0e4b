// Clip levels from a host's own counts. tests/files/levels_test.cpp has the many kinds of plateau.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

constexpr float black_count = 500, plateau_count = 15000, declared_white = 16383;

std::vector<float> counts_of(const Shot& shot) {
  std::vector<float> counts = shot.readings;
  for (float& count : counts) count = std::round(black_count + (plateau_count - black_count) * count);
  return counts;
}

struct Search {
  /// `unit` is the value of one count.
  template <class Value>
  Search(const Shot& shot, std::vector<Value>& values, float unit = 1, int channels = 1) {
    const float dark = black_count * unit, full = declared_white * unit;
    const unclip_counts known = {sizeof known, sizeof(Value) == 2, {dark, dark, dark}, {full, full, full}};
    unclip_view frame = shot.view({});
    frame.data = values.data();
    frame.channels = channels;
    frame.row_bytes = values.size() / frame.height * sizeof(Value);
    status = unclip_find_levels(cpu(), &shot.sensor, &known, &frame, &levels);
  }

  Light clip() const { return std::to_array(levels.clip); }

  unclip_levels levels = blank<unclip_levels>();
  unclip_status status;
};

TEST(HostLevels, AreThePlateauAndNotTheDeclaredWhiteInIntegersAndInFloats) {
  for (const Filter filter : {Filter::bayer, Filter::xtrans}) {
    const Shot shot = shoot_glow({.filter = filter, .x = 3, .y = 1});
    const std::vector<float> sound = counts_of(shot);
    std::vector<float> floats = sound, shares;
    floats[shot.at(48, 32)] = black_count;  // a dead photosite
    std::vector<std::uint16_t> integers(floats.begin(), floats.end());
    for (const float count : floats) shares.push_back(count / declared_white);

    for (const Search& search : {Search(shot, integers), Search(shot, floats)}) {
      ASSERT_EQ(search.status, UNCLIP_OK) << unclip_error_message();
      EXPECT_EQ(search.clip(), (Light{plateau_count, plateau_count, plateau_count}));
      EXPECT_EQ(std::to_array(search.levels.is_clipped), (std::array{1, 1, 1}));
      EXPECT_EQ(search.levels.filled_holes, 1);
      EXPECT_FALSE(search.levels.has_shading);
    }
    EXPECT_EQ(floats, sound);
    EXPECT_TRUE(std::ranges::equal(integers, sound));
    for (const float level : Search(shot, shares, 1 / declared_white).clip()) {
      EXPECT_LE(level, plateau_count / declared_white);
      EXPECT_GT(level, (plateau_count - 1) / declared_white);
      EXPECT_GE(shares[shot.at(48, 32)], level);
    }
  }
}

TEST(HostLevels, LieBeyondEveryReadingOfAColourThatNeverClips) {
  const Shot shot = shoot_glow({.neutral = {0.1F, 1, 0.65F}});
  std::vector<float> counts = counts_of(shot);
  counts[0] = 17000;  // a hot red photosite, above the declared white
  const Search search(shot, counts);
  EXPECT_EQ(std::to_array(search.levels.is_clipped), (std::array{0, 1, 1}));
  EXPECT_EQ(search.clip(), (Light{17001, plateau_count, plateau_count}));
}

TEST(HostLevels, AreFoundInFullColourWithPaddedRows) {
  const Shot shot = shoot_glow();
  std::vector<std::uint16_t> pixels;
  for (int i = 0; i < 100 * shot.camera.height; ++i) {
    const int x = i % 100, y = i / 100;
    const float glow = 0.1F + 3 * bell(static_cast<float>(x - 48), static_cast<float>(y - 32), 25);
    for (const float top : {14000.0F, 15000.0F, 13000.0F, 60000.0F})
      pixels.push_back(
          static_cast<std::uint16_t>(std::min(black_count + 15000 * glow + static_cast<float>(i * 7919 % 97), top)));
  }
  EXPECT_EQ(Search(shot, pixels, 1, 4).clip(), (Light{14000, 15000, 13000}));
}

TEST(LargeHostLevels, FollowALensThatTheCameraHasCorrected) {
  const Shot shot = shoot({.width = 600, .height = 400}, [](float, float y) {
    return (0.3F + 4 * edge(300 - y)) * Light{1, 1, 1};
  });
  const auto gain = [](int x, int y) { return 1 + std::pow(std::hypot(x - 299.5F, y - 199.5F) / 360, 2.0F) / 2; };
  std::vector<float> counts = shot.readings;
  for (int i = 0; i < std::ssize(counts); ++i)
    counts[i] = std::round(black_count + 9000 * counts[i] * gain(i % 600, i / 600));
  const Search search(shot, counts);
  ASSERT_TRUE(search.levels.has_shading);
  EXPECT_NEAR((search.levels.clip[1] - black_count) * search.levels.shading[0][0][1], 9000 * gain(0, 0), 200);
  EXPECT_NEAR((search.levels.clip[1] - black_count) * search.levels.shading[32][32][1], 9000, 200);
}

TEST(HostLevels, TakeAFrameOfOnePhotositeAndRefuseNonsense) {
  const Shot shot = shoot_glow({.width = 1, .height = 1});
  std::vector<float> counts = {1000};
  EXPECT_EQ(Search(shot, counts).clip(), (Light{declared_white, declared_white, declared_white}));
  EXPECT_EQ(Search(shot, counts, -1).status, UNCLIP_INVALID_ARGUMENT);
  for (const float fault : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    counts = {fault};
    EXPECT_EQ(Search(shot, counts).status, UNCLIP_INVALID_ARGUMENT);
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "row 0", unclip_error_message());
  }
}

}  // namespace
}  // namespace unclip::testing
