// The module for a pixel pipe, loaded at run time, on the CPU. The example hosts drive it on OpenCL.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "examples/host/module.h"
#include "tests/support/host.h"

namespace unclip::testing {
namespace {

using host::highlights;

class Module : public ::testing::Test {
 protected:
  void SetUp() override {
    shot.sensor.neutral[0] = shot.sensor.neutral[1] = shot.sensor.neutral[2] = 0;
    std::memcpy(input.xtrans, shot.sensor.filter, sizeof input.xtrans);
  }
  void TearDown() override { highlights().cleanup_pipe(piece); }

  int width_needed() {
    highlights().commit_params(piece, &params, &input);
    return highlights().modify_roi_in(piece, nullptr, {10, 10, 20, 20}).width;
  }

  std::vector<float> process(highlights_roi roi) {
    std::vector<float> result(roi.width * roi.height);
    highlights().commit_params(piece, &params, &input);
    EXPECT_EQ(highlights().process(piece, shot.readings.data(), result.data(), roi, roi), UNCLIP_OK)
        << unclip_error_message();
    return result;
  }

  static constexpr highlights_roi frame = {0, 0, 96, 64};
  Shot shot = shoot_glow({.filter = Filter::xtrans});
  highlights_input input = {1, 96, 64, 9, {}, {0.5F, 1, 0.25F}, {2, 1, 4}};
  highlights_params params = highlights().default_params();
  highlights_resources resources = {};
  highlights_piece* piece = highlights().init_pipe(&resources);
};

TEST_F(Module, GivesWhatTheLibraryGives) { EXPECT_TRUE(same_bits(process(frame), rebuild(shot))); }

TEST_F(Module, NeedsTheWholeFrameOnlyForANewAnalysis) {
  EXPECT_EQ(width_needed(), 96);
  process(frame);
  params.strength = 2;
  EXPECT_EQ(width_needed(), 20);
  params.clip_threshold = 0.9F;
  EXPECT_EQ(width_needed(), 96);
  process(frame);
  ++input.hash;
  EXPECT_EQ(width_needed(), 96);
  process({0, 0, 96, 32});
  EXPECT_EQ(width_needed(), 96);
}

TEST_F(Module, FollowsTheWhiteBalanceAsIfItHadBeenAnalysedWithIt) {
  std::ranges::copy(input.balance, input.camera_balance);
  process(frame);
  for (int i = 0; i < std::ssize(shot.readings); ++i) shot.readings[i] *= shot.colour(i % 96, i / 96) == 0 ? 1.3F : 1;
  input.balance[0] *= 1.3F;
  params.flat_colour = 0.5F;
  EXPECT_EQ(width_needed(), 20);
  const std::vector<float> followed = process(frame);
  ++input.hash;
  EXPECT_LT(tolerances_apart(followed, process(frame)), 0.1);
}

TEST_F(Module, LoadsWhatItSavedUnlessThatIsOutdated) {
  const std::vector<float> before = process(frame);
  std::size_t size = 0;
  ASSERT_EQ(highlights().save(piece, nullptr, &size), UNCLIP_OK);
  std::string saved(size, 0);
  ASSERT_EQ(highlights().save(piece, saved.data(), &size), UNCLIP_OK);
  for (float* const changed : {&params.clip_threshold, &input.saturation[1], &input.camera_balance[2]}) {
    const float kept = std::exchange(*changed, 0.9F);
    highlights().commit_params(piece, &params, &input);
    EXPECT_EQ(highlights().load(piece, nullptr, saved.data(), size), UNCLIP_STALE);
    *changed = kept;
  }
  ASSERT_EQ(width_needed(), 96);
  ASSERT_EQ(highlights().load(piece, nullptr, saved.data(), size), UNCLIP_OK);
  EXPECT_EQ(width_needed(), 20);
  EXPECT_TRUE(same_bits(process(frame), before));
}

TEST_F(Module, DescribesEachSliderTruly) {
  ASSERT_EQ(highlights().slider_count * sizeof(float), sizeof params - sizeof params.algorithm);
  const std::vector<float> usual = process(frame);
  for (const highlights_slider& slider : std::span(highlights().sliders, highlights().slider_count)) {
    SCOPED_TRACE(slider.name);
    float& value = *reinterpret_cast<float*>(reinterpret_cast<char*>(&params) + slider.offset);
    EXPECT_EQ(value, slider.usual);
    for (const float end : {slider.least, slider.most}) {
      if (end == slider.usual) continue;
      value = end;
      EXPECT_EQ(width_needed() == 96, slider.needs_analysis != 0);
      EXPECT_NE(process(frame), usual);
    }
    value = slider.usual;
    process(frame);
  }
}

TEST_F(Module, MayBeTiledOnceTheFrameIsAnalysed) {
  highlights_tiling before, after;
  highlights().commit_params(piece, &params, &input);
  ASSERT_EQ(highlights().tiling_callback(piece, nullptr, &before), UNCLIP_OK);
  process(frame);
  ASSERT_EQ(highlights().tiling_callback(piece, nullptr, &after), UNCLIP_OK);
  auto report = blank<unclip_report>();
  ASSERT_EQ(highlights().analysis_report(highlights().analysis(piece), &report), UNCLIP_OK);
  EXPECT_GE(before.overhead, report.peak_device_bytes);
  EXPECT_FALSE(before.may_split);
  EXPECT_TRUE(after.may_split);
  EXPECT_EQ(after.overhead, 0);
}

}  // namespace
}  // namespace unclip::testing
