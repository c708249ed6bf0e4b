#include "files/finish/finish.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace unclip {

using namespace files;

namespace {

constexpr Tone usual_tone = {.gain = 1, .pull_slope = 0.5F, .most_pull = 2.5F, .white = 8};

Light painted(int width, int height, auto colour_at) {
  Light light(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) light(x, y) = colour_at(x, y);
  }
  return light;
}

Rgb grey(float value) { return {value, value, value}; }
Pixel shown(const Rgb& colour, const Tone& tone = usual_tone) { return finish(Light(1, 1, colour), tone, 1)(0, 0); }

float linear(int code) {
  const float value = static_cast<float>(code) / 255;
  return value < 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float luminance(const Pixel& codes) {
  return transform(srgb_to_xyz, {linear(codes[0]), linear(codes[1]), linear(codes[2])})[1];
}

float lightness(const Pixel& codes) { return 116 * std::cbrt(luminance(codes)) - 16; }  // CIE L*

TEST(Finish, KeepsMiddleGreyAndReachesBlackAndWhite) {
  EXPECT_EQ(shown(grey(0.18F)), (Pixel{118, 118, 118}));
  EXPECT_EQ(shown(grey(64)), (Pixel{255, 255, 255}));
  EXPECT_EQ(shown(grey(INFINITY)), (Pixel{255, 255, 255}));
  for (const float nothing : {0.0F, -1.0F, NAN}) EXPECT_EQ(shown(grey(nothing)), Pixel{});
}

TEST(Finish, ThePlainCurveLeavesMidtonesAsTheyAre) {
  const Tone plain = choose_tone({}, {}, {.mode = ToneMode::plain});
  EXPECT_EQ(shown({0.18F, 0.1F, 0.3F}, plain), (Pixel{118, 89, 149}));
  EXPECT_EQ(shown(grey(8), plain), (Pixel{255, 255, 255}));
}

TEST(Finish, OrangePalesWithoutTurningYellow) {
  for (const float power : {0.25F, 1.0F, 4.0F, 8.0F}) {
    const Pixel codes = shown({power, 0.35F * power, 0.1F * power});
    const auto root = [&](int colour) { return std::sqrt(linear(codes.at(colour))); };
    EXPECT_NEAR((root(1) - root(2)) / (root(0) - root(2)), (std::sqrt(0.35) - std::sqrt(0.1)) / (1 - std::sqrt(0.1)),
                0.02)
        << power;
  }
}

TEST(Finish, MoreLightIsNeverShownDarker) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> stops(-5, 5);
  for (int trial = 0; trial < 300; ++trial) {
    const Rgb surround = {std::exp2(stops(random)), std::exp2(stops(random)), std::exp2(stops(random))};
    Rgb lit = surround;
    lit.at(trial % 3) += std::exp2(stops(random));
    EXPECT_GT(lightness(shown(lit)), lightness(shown(surround)) - 0.5) << trial;  // about one code
  }
}

TEST(Finish, ColoursOutsideTheGamutStayApart) {
  EXPECT_GT(shown({0.4F, 0, 0})[1], shown({0.4F, -0.02F, -0.02F})[1] + 1);
  EXPECT_GT(shown({0.4F, -0.02F, -0.02F})[1], shown({0.4F, -0.1F, -0.1F})[1] + 1);
}

TEST(LargeFinish, PullsASkyDownWithItsTextureAndWithoutAHalo) {
  const auto sky_at = [](int x) { return grey(x % 2 == 0 ? 3 : 3.6F); };
  const Picture picture =
      finish(painted(600, 400, [&](int x, int y) { return y < 200 ? sky_at(x) : grey(0.15F); }), usual_tone, 2);
  const int low = picture(300, 20)[1], high = picture(301, 20)[1];
  EXPECT_LT(high, shown(sky_at(1), {.gain = 1, .white = 8})[1] - 10);
  EXPECT_GT(high - low, shown(sky_at(1))[1] - shown(sky_at(0))[1]);  // which a curve alone leaves
  for (int y = 0; y < 200; ++y) {
    EXPECT_NEAR(picture(300, y)[1], low, 3) << y;
    EXPECT_EQ(picture(300, 200 + y), shown(grey(0.15F))) << y;
  }
}

void expect_same_on_both_back_ends(int width, int height) {
  const Light light = painted(width, height, [](int x, int y) {
    const float power = std::exp2(5 * std::sin(0.05F * x) * std::cos(0.07F * y));
    return Rgb{power, power * (0.6F + 0.5F * std::sin(0.3F * y)), power * (0.4F + 0.5F * std::cos(0.2F * x))};
  });
  const auto on = [&](const char* name) {
    Device device({.name = name});
    return finish(device, light, usual_tone, colour_spaces[1], Range::high);
  };
  const Finished cpu = on("cpu"), opencl = on("opencl");
  int largest = 0;
  for (const auto part : {&Finished::picture, &Finished::gain_map}) {
    for (int i = 0; i < 3 * width * height; ++i)
      largest = std::max(largest, std::abs((cpu.*part).values()[i / 3][i % 3] - (opencl.*part).values()[i / 3][i % 3]));
  }
  EXPECT_LE(largest, 1);
}

TEST(Finish, AgreesOnBothBackEnds) { expect_same_on_both_back_ends(37, 21); }
TEST(LargeFinish, AgreesOnBothBackEndsInStrips) { expect_same_on_both_back_ends(1301, 900); }

TEST(Tone, MatchesThePreviewsMidtones) {
  const Light ramp =
      painted(256, 1, [](int x, int) { return grey(0.1F * std::exp2(static_cast<float>(x - 128) / 40)); });
  Raw raw;
  for (int i = 0; i < 32; ++i)
    raw.preview_tones.push_back(luminance(shown(ramp(8 * i + 4, 0), {.gain = 3, .white = 8})));
  EXPECT_NEAR(choose_tone(raw, ramp).gain, 3, 0.06);
  EXPECT_NEAR(choose_tone(raw, ramp, {.exposure = -1}).gain, 1.5, 0.03);
  EXPECT_NEAR(choose_tone(raw, ramp, {.mode = ToneMode::fixed}).gain, 1.8, 0.01);
}

TEST(Tone, DoesNotCopyAPreviewThatIsBlown) {
  Raw raw;
  raw.preview_tones.assign(32, 0.95F);
  EXPECT_LT(choose_tone(raw, Light(8, 8, grey(0.8F))).gain, 0.5);
}

TEST(Tone, PullsAsFarAsItIsAsked) {
  const Light scene = painted(100, 1, [](int x, int) { return grey(x < 70 ? 0.1F : 3); });
  int last = 256;
  for (const float amount : {0.0F, 1.0F, 2.0F, 3.0F}) {
    const int code = shown(grey(2), choose_tone({}, scene, {.highlights = amount}))[0];
    EXPECT_LT(code, last - 3) << amount;
    last = code;
  }
}

}  // namespace
}  // namespace unclip
