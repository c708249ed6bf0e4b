// What a DNG's tags mean, and that an output means the same.
#include <cmath>

#include "files/dng/write_dng.h"
#include "tests/files/bare_dng.h"
#include "tests/files/opcode_lists.h"

namespace unclip {

using namespace files;

namespace {

class Interpret : public BareDngTest {
 protected:
  Raw through_an_output(const Raw& raw, float headroom = 0) const {
    write_dng(scratch_ / "out.dng", raw, subtract_black(raw), scale_for_headroom(raw, headroom, Depth::integer_16));
    return read_raw(scratch_ / "out.dng");
  }

  static Tag ramp(double step) {
    std::vector<double> offsets(side);
    for (int i = 0; i < side; ++i) offsets[i] = step * i;
    return Tag::of(Tag::signed_rational, offsets);
  }

  const std::pair<const int, Tag> white_ = {tag::white, Tag::of(Tag::uint16, {4000})};
};

TEST_F(Interpret, BlackIsAPatternInFractionsPlusItsRowAndItsColumn) {
  const Raw raw = read_with({{tag::black_period, Tag::of(Tag::uint16, {2, 2})},
                             {tag::black, Tag::of(Tag::rational, {60.25, 61, 62, 63.5})},
                             {tag::black_by_row, ramp(0.5)},
                             {tag::black_by_column, ramp(-0.25)},
                             white_});
  for (const Raw& read : {raw, through_an_output(raw), through_an_output(raw, 2)}) {
    EXPECT_EQ(subtract_black(read)(0, 0), 1000 - 60.25);
    EXPECT_EQ(subtract_black(read)(9, 31), 1000 - (63.5 + 31 * 0.5 - 9 * 0.25));
  }
}

TEST_F(Interpret, EachChannelHasItsOwnWhite) {
  counts_ = {3 * side, side, 1000};
  const Raw raw = read_with({{tag::white, Tag::of(Tag::uint16, {2000, 4000, 8000})}}, 3);
  for (const Raw& read : {raw, through_an_output(raw)}) {
    const Mosaic values = subtract_black(read);
    for (int colour = 0; colour < 3; ++colour) EXPECT_FLOAT_EQ(values(colour, 0) / read.span(), 0.5F / (1 << colour));
  }
}

TEST_F(Interpret, AWhitePointGivesTheWhiteBalance) {
  const Raw raw = read_with({{tag::colour_matrix_1, Tag::of(Tag::signed_rational, {1, 0, 0, 0, 1, 0, 0, 0, 1})},
                             {tag::white_xy, Tag::of(Tag::rational, {0.45, 0.4})}});
  EXPECT_NEAR(raw.camera.neutral[0], 0.45 / 0.4, 1e-5);
  EXPECT_NEAR(raw.camera.neutral[2], 0.15 / 0.4, 1e-5);
  EXPECT_TRUE(raw.warnings.empty());
}

TEST_F(Interpret, SaysWhatItAssumesOfAFileWithoutColour) {
  const Raw raw = read_with({});
  ASSERT_EQ(raw.warnings.size(), 1);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "no white balance", raw.warnings[0]);
  ASSERT_EQ(raw.camera.calibrations.size(), 1);
  const Rgb grey = transform(raw.camera.calibrations[0].xyz_to_camera, transform(srgb_to_xyz, {1, 1, 1}));
  for (int colour = 0; colour < 3; ++colour) EXPECT_NEAR(grey[colour], raw.camera.neutral[colour], 1e-5);
}

TEST_F(Interpret, KeepsThePhotographersCropWithinTheCameras) {
  const Raw raw = read_with({{tag::crop_origin, Tag::of(Tag::uint16, {2, 4})},
                             {tag::crop_size, Tag::of(Tag::uint16, {60, 56})},
                             {tag::user_crop, Tag::of(Tag::rational, {0.25, 0, 0.75, 1})}});
  for (const Raw& read : {raw, through_an_output(raw)}) {
    EXPECT_EQ(read.crop, (Rectangle{2, 18, 60, 28}));
    EXPECT_EQ(read.whole_crop, (Rectangle{2, 4, 60, 56}));
  }
}

TEST_F(Interpret, ACurveIsAppliedOnce) {
  const Raw raw = read_with({{tag::opcode_list_2, squaring_opcode()}, white_});
  for (const Raw& read : {raw, through_an_output(raw)})
    EXPECT_NEAR(subtract_black(read)(5, 5) / read.span(), 0.25 * 0.25, 1e-4);
}

TEST_F(Interpret, AGainOfTheFirstListWorksOnBlackToo) {
  const Raw raw = read_with(
      {{tag::opcode_list_1, gain_map_opcode({2, 2, 2, 2})}, {tag::black, Tag::of(Tag::uint16, {100})}, white_});
  EXPECT_NEAR(subtract_black(raw)(5, 5) / raw.span(), (2 * 1000 - 100) / 3900.0, 1e-6);
  EXPECT_TRUE(raw.metadata.raw.empty());
}

TEST_F(Interpret, LaterGainsAreLeftToTheEditor) {
  for (const int list : {tag::opcode_list_2, tag::opcode_list_3}) {
    const Raw output = through_an_output(read_with({{list, gain_map_opcode({2, 2, 2, 2})}, white_}), 1);
    EXPECT_EQ(output.counts(4, 4), 1000);
    EXPECT_EQ(with_gains(output, subtract_black(output))(4, 4), 2000);
  }
}

TEST_F(Interpret, PhotositesDeclaredBadAreMended) {
  counts_(10, 10) = 0;
  EXPECT_EQ(read_with({{tag::opcode_list_1, opcode_list(Opcode::fix_bad_pixels_constant, {0, 0})}}).counts(10, 10),
            1000);
}

TEST_F(Interpret, SharesOfWhiteFollowTheHeadroom) {
  const Raw output = through_an_output(read_with({{tag::shadow_scale, Tag::of(Tag::rational, {0.5})},
                                                  {tag::noise_profile, Tag::of(Tag::float64, {1e-4, 1e-6})},
                                                  white_}),
                                       2);
  EXPECT_DOUBLE_EQ(number_in(output.metadata.main, tag::shadow_scale, 1), 0.5 / 4);
  EXPECT_EQ(numbers_in(output.metadata.raw, tag::noise_profile), (std::vector{1e-4 / 4, 1e-6 / 16}));
}

TEST_F(Interpret, KeepsTheProfileAndTheMakersNote) {
  constexpr int tone_curve = 50940, exposure_offset = 51109;
  const Tags kept = {{tone_curve, {Tag::float32, std::string("\0\0\0\0\0\0\0\0\0\0\x80\x3F\0\0\x80\x3F", 16)}},
                     {exposure_offset, Tag::of(Tag::signed_rational, {-0.5})},
                     {tag::private_data, {Tag::uint8, std::string("Maker\0 and what it noted", 24)}}};
  const Raw output = through_an_output(read_with(kept), 1);
  for (const auto& [number, tag] : kept) EXPECT_TRUE(output.metadata.main.at(number) == tag) << number;
}

}  // namespace
}  // namespace unclip
