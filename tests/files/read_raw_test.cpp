#include "files/raw/read_raw.h"

#include <gtest/gtest.h>

#include <libraw/libraw_version.h>

#include "files/dng/write_dng.h"
#include "files/pending_file.h"
#include "files/raw/simulated_sensor.h"
#include "files/tiff/stream.h"
#include "tests/files/scratch.h"

namespace unclip {
namespace {

using testing::IsSubstring;

class ReadRaw : public testing::Test {
 protected:
  static constexpr int side = 64;

  /// A bare Bayer DNG of zeros, which `tags` may turn into another kind.
  void write_bare_dng(Tags tags = {}) const {
    write_whole(path_, [&](std::ostream& stream) {
      TiffStream tiff(stream);
      tags.merge(append_strip(tiff, side, side, 1, 16, std::string(side * side * sizeof(std::uint16_t), '\0')));
      tags.insert({{tag::make, Tag::of_text("Test")},
                   {tag::model, Tag::of_text("Camera")},
                   {tag::dng_version, Tag::of(Tag::uint8, {1, 4, 0, 0})},
                   {tag::compression, Tag::of(Tag::uint16, {1})},
                   {tag::photometric, Tag::of(Tag::uint16, {32803})},
                   {tag::filter_period, Tag::of(Tag::uint16, {2, 2})},
                   {tag::filter_pattern, Tag::of(Tag::uint8, {0, 1, 1, 2})}});
      tiff.finish(tags);
    });
  }

  std::string refusal() const {
    try {
      read_raw(path_);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "it was read";
  }

  const Scratch scratch_;
  const std::filesystem::path path_ = scratch_ / "frame.dng";
};

TEST_F(ReadRaw, SaysWhyAFileIsNoRawFile) {
  EXPECT_EQ(refusal(), "No such file or directory");
  write_file(path_, "");
  EXPECT_EQ(refusal(), "the file is empty");
  write_file(path_, std::string(5000, 'x'));
  EXPECT_PRED_FORMAT2(IsSubstring, "not a raw file", refusal());
  EXPECT_PRED_FORMAT2(IsSubstring, "README", refusal());
}

TEST_F(ReadRaw, RefusesAFileWhoseDataRunOut) {
  write_bare_dng({{tag::height, Tag::of(Tag::uint32, {9 * side})}});
  EXPECT_PRED_FORMAT2(IsSubstring, "cut short", refusal());
}

TEST_F(ReadRaw, RefusesAVastClaimBeforeItDecodes) {
  for (const auto& [length, cause] : {std::pair{20000.0, "claims far more"}, {60000.0, "limit"}, {4e9, "limit"}}) {
    write_bare_dng({{tag::width, Tag::of(Tag::uint32, {length})}, {tag::height, Tag::of(Tag::uint32, {length})}});
    EXPECT_PRED_FORMAT2(IsSubstring, cause, refusal());
  }
}

TEST_F(ReadRaw, NamesTheKindsThatItDoesNotRead) {
  write_bare_dng({{tag::filter_pattern, Tag::of(Tag::uint8, {3, 4, 5, 1})}});
  EXPECT_PRED_FORMAT2(IsSubstring, "four-colour", refusal());
  write_bare_dng({{tag::opcode_list_2, {Tag::undefined, std::string("\0\0\0\1 cut short", 14)}}});
  EXPECT_EQ(refusal(), "an opcode list is damaged");
}

TEST_F(ReadRaw, ReadsFloatsWithoutRoundingOrNamesWhatItLacks) {
  const Exposure exposure = expose({}, sun_in_orange_sky);
  const Scale scale = choose_scale(exposure.raw, 20000, Depth::float_32);
  write_dng(path_, exposure.raw, exposure.truth, scale);
#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
  const Raw raw = read_raw(path_);
  EXPECT_EQ(raw.white * raw.count_value, 1);
  EXPECT_TRUE(std::ranges::equal(subtract_black(raw).values(), exposure.truth.values(), [&](float read, float written) {
    return read * raw.count_value == written * scale.gain;
  }));
#else
  EXPECT_PRED_FORMAT2(IsSubstring, "floating-point DNG", refusal());
  EXPECT_PRED_FORMAT2(IsSubstring, "README", refusal());
#endif
}

#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
TEST_F(ReadRaw, ReadsOurFloatsAtAnySize) {
  for (const auto& [width, height] : {std::pair{24, 22}, {64, 48}, {300, 200}, {100, 300}, {512, 30}, {256, 256}}) {
    const Exposure exposure = expose({.width = width, .height = height}, sun_in_orange_sky);
    const Scale scale = choose_scale(exposure.raw, 20000, Depth::float_32);
    write_dng(path_, exposure.raw, exposure.truth, scale);
    const Raw raw = read_raw(path_);
    EXPECT_EQ(subtract_black(raw).values().back() * raw.count_value, exposure.truth.values().back() * scale.gain)
        << width << " x " << height;
  }
}
#endif

TEST_F(ReadRaw, ReadsAPatternOfBlackLevels) {
  write_bare_dng(
      {{tag::black_period, Tag::of(Tag::uint16, {2, 2})}, {tag::black, Tag::of(Tag::rational, {60, 61, 62, 63})}});
  const Raw raw = read_raw(path_);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(raw.black.tiled(i % 2, i / 2), 60 + i);
}

TEST_F(ReadRaw, RefusesABlackAboveWhite) {
  write_bare_dng({{tag::black, Tag::of(Tag::uint16, {5000})}, {tag::white, Tag::of(Tag::uint16, {4095})}});
  EXPECT_PRED_FORMAT2(IsSubstring, "black level", refusal());
}

TEST_F(ReadRaw, SaysWhatItAssumesOfAFileWithoutColour) {
  write_bare_dng();
  const Raw raw = read_raw(path_);
  ASSERT_EQ(raw.warnings.size(), 1);
  EXPECT_PRED_FORMAT2(IsSubstring, "no white balance", raw.warnings[0]);
  ASSERT_EQ(raw.camera.calibrations.size(), 1);
  const Rgb grey = transform(raw.camera.calibrations[0].xyz_to_camera, transform(srgb_to_xyz, {1, 1, 1}));
  for (int colour = 0; colour < 3; ++colour) EXPECT_NEAR(grey[colour], raw.camera.neutral[colour], 1e-5);
}

}  // namespace
}  // namespace unclip
