#include "files/raw/difference.h"

#include <gtest/gtest.h>

#include <cmath>

#include "files/raw/simulated_sensor.h"

namespace unclip {

using namespace files;

namespace {

TEST(Difference, AllowsATenthOfAPercentAndOneCount) {
  const Mosaic reference(10, 10, 10000);
  Mosaic other = reference;
  other(2, 3) += 10.75F;
  EXPECT_EQ(measure_difference(reference, other).beyond_tolerance, 0);
  other(4, 5) -= 11.25F;
  const Difference difference = measure_difference(reference, other);
  EXPECT_EQ(difference.beyond_tolerance, 1);
  EXPECT_EQ(difference.largest, 11.25F);
  EXPECT_DOUBLE_EQ(difference.mean, 0.22);

  const Picture picture = draw_difference(reference, other, 1, 1);
  EXPECT_EQ(picture(0, 0), (Pixel{0, 0, 0}));
  EXPECT_EQ(picture(2, 3), (Pixel{253, 253, 253}));
  EXPECT_EQ(picture(4, 5), (Pixel{255, 0, 0}));
}

TEST(Difference, NeverAllowsWhatIsNotFinite) {
  for (const float bad : {NAN, INFINITY}) {
    EXPECT_EQ(measure_difference(Mosaic(1, 1, 1), Mosaic(1, 1, bad)).beyond_tolerance, 1);
    EXPECT_EQ(measure_difference(Mosaic(1, 1, bad), Mosaic(1, 1, 1)).beyond_tolerance, 1);
    EXPECT_EQ(measure_difference(Mosaic(1, 1, bad), Mosaic(1, 1, bad)).beyond_tolerance, 1);
  }
}

TEST(Fidelity, CountsErrorsInStopsAndChangesToMeasuredPhotosites) {
  auto [raw, truth] = expose({}, sun_in_orange_sky);
  std::ranges::fill(raw.counts.values(), raw.white);
  std::ranges::fill(truth.values(), 8 * (raw.white - 256));
  raw.counts(0, 0) = 1000;
  const Fidelity fidelity = measure_fidelity(raw, Mosaic(truth.width(), truth.height(), truth(1, 1) / 2), truth);
  EXPECT_DOUBLE_EQ(fidelity.clipped_error, 3);
  EXPECT_DOUBLE_EQ(fidelity.rebuilt_error, 1);
  EXPECT_EQ(fidelity.changed_unclipped, 1);
}

}  // namespace
}  // namespace unclip
