#include <gtest/gtest.h>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

std::vector<float> drawn(decltype(unclip_render_mask) draw, const Shot& shot, const Analysed& analysis) {
  std::vector<float> mask(shot.readings.size(), -1);
  const unclip_view view = shot.view(mask);
  EXPECT_EQ(draw(analysis.handle(), &view), UNCLIP_OK) << unclip_error_message();
  return mask;
}

TEST(Certainty, IsWholeJustWhereNothingIsClippedAndFallsTowardsACoreOnBothBackEnds) {
  const Shot shot = shoot_glow({.width = 80, .height = 48});
  const Analysed analysis(shot);
  const std::vector<float> certainty = drawn(unclip_render_certainty, shot, analysis);
  const std::vector<float> clipped = drawn(unclip_render_mask, shot, analysis);
  std::array<double, 4> sums = {}, counts = {};
  for (std::size_t i = 0; i < certainty.size(); ++i) {
    ASSERT_TRUE(clipped[i] == 0 ? certainty[i] == 1 : certainty[i] > 0 && certainty[i] < 1) << i;
    sums[static_cast<int>(clipped[i])] += certainty[i];
    ++counts[static_cast<int>(clipped[i])];
  }
  for (int colours = 1; colours < 4; ++colours)
    EXPECT_LT(sums[colours] / counts[colours], sums[colours - 1] / counts[colours - 1]);
  EXPECT_LT(certainty[shot.at(40, 24)], sums[3] / counts[3]);
  EXPECT_LT(tolerances_apart(drawn(unclip_render_certainty, shot, analysed_on_cpu_for(opencl(), shot)), certainty), 1);
}

}  // namespace
}  // namespace unclip::testing
