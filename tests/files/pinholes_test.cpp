#include "files/raw/levels/pinholes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "files/raw/simulated_sensor.h"

namespace unclip {
namespace {

constexpr int top_count = 4095, top_range = 4095 - 256;

TEST(Pinholes, AreFilledWhereTheSensorSaturatesUnevenly) {
  auto [raw, truth] = expose({}, sun_in_orange_sky);
  for (int y = 0; y < truth.height(); y += 2) {  // two in five photosites of the red rows fill up to 6% early
    for (int x = 0; x < truth.width(); ++x) {
      const float limit = top_count + top_range * std::lerp(-0.06F, 0.09F, lattice_random(x, y, 3));
      raw.counts(x, y) = static_cast<std::uint16_t>(std::min<float>(raw.counts(x, y), limit));
    }
  }
  const Raw before = raw;
  EXPECT_GT(fill_pinholes(raw, find_levels(raw)), 0);

  int specks_before = 0, specks = 0, far_from_the_level = 0;
  for (int y = 0; y < truth.height(); ++y) {
    for (int x = 0; x < truth.width(); ++x) {
      specks_before += truth(x, y) > 1.2 * top_range && before.counts(x, y) < top_count;
      specks += truth(x, y) > 1.2 * top_range && raw.counts(x, y) < top_count;
      far_from_the_level += truth(x, y) < 0.91 * top_range && raw.counts(x, y) != before.counts(x, y);
    }
  }
  EXPECT_GT(specks_before, 500);
  EXPECT_LE(specks, specks_before / 200);
  EXPECT_EQ(far_from_the_level, 0);
}

TEST(Pinholes, AreNotSeenInTheNoiseOfAHardClip) {
  for (const float electrons : {30000.0F, 2000.0F, 200.0F}) {
    for (const Plane<std::uint8_t>& filter : {bayer_filter(), xtrans_filter()}) {
      Raw raw = expose({.filter = filter, .electrons = electrons}, sun_in_orange_sky).raw;
      EXPECT_EQ(fill_pinholes(raw, find_levels(raw)), 0) << electrons;
    }
  }
}

}  // namespace
}  // namespace unclip
