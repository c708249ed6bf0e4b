#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <random>

#include "files/dng/write_dng.h"
#include "files/raw/read_linear.h"
#include "files/raw/read_raw.h"
#include "files/raw/simulated_sensor.h"
#include "tests/files/opcode_lists.h"
#include "tests/files/scratch.h"
#include "tests/files/stored_image.h"

namespace unclip {

using namespace files;

namespace {

class Dng : public testing::Test {
 protected:
  Raw written_and_read(const Raw& raw) const {
    write_dng(path_, raw);
    return read_raw(path_);
  }

  const Scratch scratch_;
  const std::filesystem::path path_ = scratch_ / "frame.dng";
  Exposure exposure_ = expose({.width = 301, .height = 271, .black = 512, .white = 16383}, sun_in_orange_sky);
  Raw& raw_ = exposure_.raw;
};

void expect_near(const Matrix& found, const Matrix& expected) {
  for (int i = 0; i < 9; ++i) EXPECT_NEAR(found[i / 3][i % 3], expected[i / 3][i % 3], 1e-5) << i;
}

TEST_F(Dng, KeepsTheWholeFrameWithItsMarginsAndCrop) {
  raw_.visible = {12, 6, 280, 261};
  raw_.crop = {5, 3, 270, 250};
  raw_.counts(0, 0) = 3;  // under black
  const Raw read = written_and_read(raw_);
  EXPECT_TRUE(read.counts == raw_.counts);
  EXPECT_EQ(read.visible, raw_.visible);
  EXPECT_EQ(read.crop, raw_.crop);
  EXPECT_EQ(read.white, 16383);
  EXPECT_TRUE(read.black == Black(512));
  EXPECT_TRUE(read.warnings.empty());
}

TEST_F(Dng, KeepsTheFilterArrayAtEveryOrigin) {
  for (const Plane<std::uint8_t>& filter : {bayer_filter(), xtrans_filter()}) {
    const int period = filter.width();
    for (int origin = 0; origin < period * period; ++origin) {
      const int left = origin % period, top = origin / period;
      raw_.filter = filter;
      raw_.visible = {left, top, 280, 260};
      raw_.crop = {0, 0, 280, 260};
      const Raw read = written_and_read(raw_);
      EXPECT_EQ(read.visible, raw_.visible);
      EXPECT_TRUE(read.filter == filter) << period << ": " << left << ", " << top;
    }
  }
}

TEST_F(Dng, CompressesWithoutLoss) {
  raw_.counts = expose({.width = 601, .height = 471}, sun_in_orange_sky).raw.counts;
  raw_.visible = raw_.crop = {0, 0, 601, 471};
  EXPECT_TRUE(written_and_read(raw_).counts == raw_.counts);
  EXPECT_LT(std::filesystem::file_size(path_), raw_.counts.values().size_bytes() / 2);

  std::mt19937 random(4);
  raw_.white = 65535;
  for (const int mask : {0xFFFF, 0x8000, 0}) {  // any step, the largest, and none
    for (std::uint16_t& count : raw_.counts.values()) count = random() & mask;
    EXPECT_TRUE(written_and_read(raw_).counts == raw_.counts) << mask;
  }
}

TEST_F(Dng, KeepsFramesOfAnySize) {
  for (const auto& [width, height] :
       {std::pair{22, 22}, {32, 32}, {47, 300}, {255, 23}, {256, 256}, {257, 30}, {512, 512}}) {
    for (const auto& filter : {bayer_filter(), full_colour_filter()}) {
      const Raw raw = expose({.width = width, .height = height, .filter = filter}, sun_in_orange_sky).raw;
      EXPECT_TRUE(written_and_read(raw).counts == raw.counts) << width << " x " << height;
    }
  }
}

TEST_F(Dng, KeepsFullColour) {
  const Raw linear = expose({.width = 301, .height = 271, .filter = full_colour_filter()}, sun_in_orange_sky).raw;
  const Raw read = written_and_read(linear);
  EXPECT_EQ(read.channels, 3);
  EXPECT_EQ(read.crop, linear.crop);
  EXPECT_TRUE(read.counts == linear.counts && subtract_black(read) == subtract_black(linear));
}

TEST_F(Dng, KeepsTagsByteForByte) {
  raw_.metadata = {
      {{tag::artist, Tag::of_text("<A & B>")}, {tag::time_codes, Tag::of(Tag::uint8, {1, 2, 3, 4, 0, 0, 0, 0})}},
      {{tag::exif_version, {Tag::undefined, "0231"}},
       {tag::exposure_time, {Tag::rational, Tag::of(Tag::uint32, {1, 3}).bytes}},
       {tag::lens_model, Tag::of_text("50 mm")}},
      {{1, Tag::of_text("S")}, {2, Tag::of(Tag::rational, {33, 51, 25.123})}},
      {{tag::opcode_list_2, gain_map_opcode({1, 2, 3, 4})}}};
  const Raw read = written_and_read(raw_);
  for (const auto& [number, tag] : raw_.metadata.main) EXPECT_TRUE(read.metadata.main.at(number) == tag) << number;
  EXPECT_TRUE(read.metadata.exif == raw_.metadata.exif);
  EXPECT_TRUE(read.metadata.gps == raw_.metadata.gps);
  EXPECT_TRUE(read.metadata.raw == raw_.metadata.raw);
  EXPECT_EQ(read.opcodes.gains.size(), 1);
}

TEST_F(Dng, KeepsEveryOrientation) {
  for (int orientation = 1; orientation <= 8; ++orientation) {
    raw_.camera.orientation = orientation;
    EXPECT_EQ(written_and_read(raw_).camera.orientation, orientation);
  }
}

TEST_F(Dng, KeepsTheCamerasOwnNames) {
  raw_.camera.make = "NIKON CORPORATION";  // which LibRaw shortens, and editors look up in full
  raw_.camera.model = "NIKON D850";
  raw_.camera.unique_model = "Nikon D850";
  const Camera read = written_and_read(raw_).camera;
  EXPECT_EQ(read.make, "NIKON CORPORATION");
  EXPECT_EQ(read.model, "NIKON D850");
  EXPECT_EQ(read.unique_model, "Nikon D850");
}

TEST_F(Dng, KeepsTheColourOfBothIlluminants) {
  const Matrix tungsten = {{{0.9F, -0.4F, 0.03F}, {-0.35F, 1.3F, 0.2F}, {-0.05F, 0.15F, 0.7F}}};
  const Matrix daylight = raw_.camera.calibrations[0].xyz_to_camera, unit = diagonal({1.02F, 1, 0.97F});
  raw_.camera.calibrations = {{17, tungsten, unit, srgb_to_xyz}, {illuminant_d65, daylight}};
  raw_.camera.analog_balance = {1.5F, 1, 1.25F};
  raw_.camera.baseline_exposure = -0.5F;

  const Camera read = written_and_read(raw_).camera;
  ASSERT_EQ(read.calibrations.size(), 2);
  EXPECT_EQ(read.calibrations[0].illuminant, 17);
  EXPECT_EQ(read.calibrations[1].illuminant, illuminant_d65);
  expect_near(read.calibrations[0].xyz_to_camera, tungsten);
  expect_near(read.calibrations[0].unit_correction.value_or(Matrix{}), unit);
  expect_near(read.calibrations[0].forward.value_or(Matrix{}), srgb_to_xyz);
  expect_near(read.calibrations[1].xyz_to_camera, daylight);
  expect_near(diagonal(read.neutral), diagonal(raw_.camera.neutral));
  EXPECT_EQ(read.analog_balance, raw_.camera.analog_balance);
  EXPECT_EQ(read.baseline_exposure, -0.5F);
}

TEST_F(Dng, KeepsAPatternOfBlackLevels) {
  raw_.black.pattern = Plane<float>(2, 2, 512);
  raw_.black.pattern(1, 0) = 515;
  raw_.black.pattern(1, 1) = 509;
  raw_.visible = {2, 4, 280, 260};
  raw_.crop = {0, 0, 280, 260};
  EXPECT_TRUE(subtract_black(written_and_read(raw_)) == subtract_black(raw_));
}

TEST_F(Dng, BaselineExposureUndoesTheScaleAtEitherDepth) {
  const Mosaic& truth = exposure_.truth;
  constexpr float range = 16383 - 512;
  for (const auto& [depth, counts_of_error] : {std::pair{Depth::integer_16, 1.0}, {Depth::float_32, 0.05}}) {
    write_dng(path_, raw_, truth, scale_for_peak(raw_, 7 * range, depth));
    const StoredImage stored = read_stored(path_);
    for (int y = 0; y < truth.height(); ++y) {
      for (int x = 0; x < truth.width(); ++x) ASSERT_NEAR(stored.exposed(x, y) * range, truth(x, y), counts_of_error);
    }
  }
}

TEST_F(Dng, AFailedWriteLeavesWhatWasThere) {
  write_file(path_, "earlier");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small_disk = {50000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small_disk);
  std::string message;
  try {
    write_dng(path_, raw_);
  } catch (const std::runtime_error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(message, "cannot write " + path_.string() + ": File too large");
  EXPECT_EQ(contents_of(path_), "earlier");
  EXPECT_EQ(names_in(scratch_.path()), Names{"frame.dng"});
}

}  // namespace
}  // namespace unclip
