#include "batch/report/regions.h"

#include <gtest/gtest.h>

#include "files/raw/simulated_sensor.h"

namespace unclip::batch {
namespace {

void mark(Plane<float>& clipped_channels, const Rectangle& area, float count) {
  for (int y = area.y; y < area.y + area.height; ++y)
    std::ranges::fill(clipped_channels.row(y).subspan(area.x, area.width), count);
}

TEST(CloseUps, ShowTheLargestRegionsFirstAndTheRimOfAWideOne) {
  files::Raw raw;
  raw.crop = {10, 10, 580, 380};
  Plane<float> clipped(600, 400);
  EXPECT_TRUE(find_close_ups(raw, clipped, 64, 2).empty());

  const Rectangle speck = {40, 350, 3, 3}, lamp = {500, 300, 20, 20}, sky = {0, 0, 600, 150};
  for (const Rectangle& area : {speck, lamp, sky}) mark(clipped, area, 1);
  const std::vector<Rectangle> squares = find_close_ups(raw, clipped, 64, 2);
  ASSERT_EQ(squares.size(), 2);
  EXPECT_TRUE(raw.crop.contains(squares[0]));
  EXPECT_NEAR(squares[0].y + 32, sky.height, 16);
  EXPECT_NEAR(squares[1].x + 32, 510, 6);
  EXPECT_NEAR(squares[1].y + 32, 310, 6);
}

TEST(Doubts, AreRaisedByAWideCoreAndByALowLevel) {
  const files::Raw raw = files::expose({}, files::sun_in_orange_sky).raw;
  Plane<float> clipped(raw.visible.width, raw.visible.height);
  mark(clipped, {0, 0, 100, 100}, 2);
  EXPECT_TRUE(find_doubts(files::Photograph(raw), clipped).empty());
  EXPECT_EQ(find_doubts(files::Photograph(raw, files::Rgb{2000, 4095, 4095}), clipped).back(),
            "A clip level lies at only 45% of the camera's white.");
  mark(clipped, {0, 0, 100, 100}, 3);
  EXPECT_EQ(find_doubts(files::Photograph(raw), clipped).at(0),
            "No colour survived in 23% of the frame, so that part is a guess.");
}

}  // namespace
}  // namespace unclip::batch
