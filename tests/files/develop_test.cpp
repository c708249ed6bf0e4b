#include "files/develop/develop.h"

#include <gtest/gtest.h>

#include <cmath>

#include "files/develop/thumbnail.h"
#include "files/develop/upright.h"
#include "files/raw/read_linear.h"
#include "files/raw/simulated_sensor.h"
#include "tests/files/opcode_lists.h"

namespace unclip {

using namespace files;

namespace {

constexpr int test_width = 151, test_height = 117;

Raw noiseless(const Scene& scene, const Plane<std::uint8_t>& filter = bayer_filter()) {
  return expose({.width = test_width, .height = test_height, .filter = filter, .white = 60000, .electrons = 1e12F},
                scene)
      .raw;
}

Light developed(const Raw& raw, const ColourSpace& space = colour_spaces[0], float exposure = 0) {
  return develop(raw, subtract_black(raw), space, exposure, 2);
}

void expect_near(const Rgb& found, const Rgb& expected, float within) {
  for (int colour = 0; colour < 3; ++colour) EXPECT_NEAR(found[colour], expected[colour], within) << colour;
}

double rms_error(const Light& light, const Scene& scene) {
  double sum = 0;
  for (int i = 0; i < 3 * test_width * test_height; ++i) {
    const int x = i / 3 % test_width, y = i / 3 / test_width;
    sum += std::pow(light(x, y)[i % 3] - scene((x + 0.5F) / test_height, (y + 0.5F) / test_height)[i % 3], 2);
  }
  return std::sqrt(sum / (3 * test_width * test_height));
}

TEST(Develop, GivesAFlatColourBackUpToEveryBorder) {
  const Scene flat = [](float, float) { return Rgb{0.6F, 0.3F, 0.1F}; };
  for (const auto& filter :
       {bayer_filter(), xtrans_filter(), repeat(xtrans_filter(), {1, 2, 6, 6}), full_colour_filter()}) {
    const Raw raw = noiseless(flat, filter);
    EXPECT_LT(rms_error(developed(raw), flat), 3e-4);
    const Light small = thumbnail(raw, subtract_black(raw), 20, 2);
    EXPECT_LE(small.width(), 20);
    for (const Rgb& colour : small.values()) expect_near(colour, flat(0, 0), 5e-4F);
  }
}

TEST(Develop, KeepsFineGreyRingsGrey) {
  // Their period is six photosites, on which interpolating each colour by itself errs by 0.1 or more.
  const Scene rings = [](float x, float y) {
    const float light = 0.4F + 0.3F * std::cos(std::hypot(x - 0.6F, y - 0.5F) * test_height * 1.047F);
    return Rgb{light, light, light};
  };
  for (const auto& filter : {bayer_filter(), xtrans_filter()})
    EXPECT_LT(rms_error(developed(noiseless(rings, filter)), rings), 0.025);
}

TEST(Develop, ConvertsToEachSpaceAndExposes) {
  const Raw red = noiseless([](float, float) { return Rgb{0.5F, 0, 0}; });
  expect_near(developed(red, colour_spaces[1], 1)(9, 9), {0.8225F, 0.0332F, 0.0171F}, 1e-3F);
  expect_near(developed(red, colour_spaces[2], 1)(9, 9), {0.7152F, 0, 0}, 1e-3F);
  expect_near(developed(red, colour_spaces[3], 1)(9, 9), {0.6274F, 0.0691F, 0.0164F}, 1e-3F);
  expect_near(developed(red, colour_spaces[4], 1)(9, 9), {0.6131F, 0.0702F, 0.0206F}, 1e-3F);
}

TEST(Develop, TakesTheCalibrationOfTheLightThatItWasShotIn) {
  const Scene green = [](float, float) { return Rgb{0.1F, 0.5F, 0.2F}; };
  Raw raw = noiseless(green);
  const Calibration daylight = raw.camera.calibrations[0];
  const Calibration tungsten = {17, product(daylight.xyz_to_camera, {{{1.1F, -0.1F, 0}, {0, 1, 0}, {0, 0.2F, 0.8F}}})};
  for (const auto& order : {std::vector{tungsten, daylight}, {daylight, tungsten}}) {
    raw.camera.calibrations = order;
    expect_near(developed(raw)(9, 9), green(0, 0), 1e-3F);
  }
}

TEST(Develop, CropsAndTurnsUpright) {
  Raw raw = noiseless([](float x, float y) { return Rgb{x / 2, y / 2, 0.2F}; });
  const Light whole = developed(raw);
  raw.crop = {11, 6, 120, 100};
  raw.camera.orientation = 6;
  const Light turned = developed(raw);
  ASSERT_EQ(std::pair(turned.width(), turned.height()), std::pair(100, 120));
  expect_near(turned(99, 0), whole(11, 6), 1e-6F);
  expect_near(turned(0, 119), whole(130, 105), 1e-6F);

  // Where the sensor's first photosite belongs, as EXIF defines each orientation.
  Plane<int> marked(3, 2);
  marked(0, 0) = 1;
  for (int orientation = 0;
       const auto& [x, y] : {std::pair{0, 0}, {2, 0}, {2, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 2}, {0, 2}}) {
    EXPECT_EQ(upright(marked, ++orientation)(x, y), 1) << orientation;
  }
}

TEST(GainMap, IsBilinearBetweenItsPointsAndKeepsToItsPhotosites) {
  Plane<float> values(10, 10, 1);
  const Opcode opcode = split_opcodes(gain_map_opcode({1, 2, 3, 4}, 2, 1).bytes).at(0);
  apply(correction_of(opcode, 10, 10).value(), values, 1, bayer_filter());
  EXPECT_FLOAT_EQ(values(1, 0), 1 + 0.15F + 2 * 0.05F);
  EXPECT_FLOAT_EQ(values(9, 8), 1 + 0.95F + 2 * 0.85F);
  EXPECT_EQ(values(2, 0), 1);
  EXPECT_EQ(values(1, 1), 1);
}

}  // namespace
}  // namespace unclip
