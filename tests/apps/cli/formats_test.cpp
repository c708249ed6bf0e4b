// Every kind of file in, and every kind out.
#include <algorithm>
#include <cmath>

#include "files/develop/develop.h"
#include "files/dng/write_dng.h"
#include "files/raw/difference.h"
#include "files/raw/read_linear.h"
#include "files/raw/read_raw.h"
#include "tests/apps/cli/program.h"
#include "tests/files/opcode_lists.h"

namespace unclip {

using namespace files;

namespace {

using Formats = ProgramTest;

float peak_of(const Light& light) {
  float peak = 0;
  for (const Rgb& colour : light.values()) peak = std::max(peak, colour[1]);
  return peak;
}

TEST_F(Formats, LinearOnesKeepTheRangeAndTheOthersShowIt) {
  Raw raw = expose({}, sun_in_orange_sky).raw;
  raw.metadata.exif[tag::f_number] = Tag::of(Tag::rational, {2.8});
  write_dng(scratch_ / "a.dng", raw);
  const Rgb sky = sun_in_orange_sky(20.5F / 180, 20.5F / 180);
  for (const char* name : {"a.exr", "a.TIF", "a.png", "a.jpeg"})
    ASSERT_EQ(unclip({"a.dng", "-o", name}).exit_status, 0) << name;
  const Light exr = read_back("a.exr");
  EXPECT_TRUE(exr == read_back("a.TIF"));
  EXPECT_NEAR(peak_of(exr), sun_in_orange_sky(0.7F, 0.45F)[1], 0.8);
  for (int colour = 0; colour < 3; ++colour) EXPECT_NEAR(exr(20, 20)[colour], sky[colour], 0.02);
  for (const char* name : {"a.png", "a.jpeg"}) {
    const Light shown = read_back(name);
    EXPECT_GT(peak_of(shown), 0.95) << name;
    EXPECT_LT(peak_of(shown), 0.99) << name;
    EXPECT_GT(shown(126, 81)[1], shown(126 - 30, 81)[1] + 0.01) << name;  // both are clipped
  }
  ASSERT_EQ(unclip({"a.dng", "-o", "dark", "--format", "png", "--tone", "plain", "--exposure", "-2"}).exit_status, 0);
  EXPECT_NEAR(read_back("dark/a.png")(20, 20)[0], 1.055 * std::pow(sky[0] / 4, 1 / 2.4) - 0.055, 0.01);
}

TEST_F(Formats, ALinearDngTakesTheSameMethod) {
  const auto [raw, truth] = photograph("in.dng", sun_in_orange_sky, {.filter = full_colour_filter()});
  ASSERT_EQ(unclip({"in.dng", "-o", "out.dng", "--mask", "--report", "page.html"}).exit_status, 0);
  const Fidelity fidelity = measure_fidelity(raw, subtract_black(read_raw(scratch_ / "out.dng")), truth);
  EXPECT_LT(fidelity.rebuilt_error, 0.3 * fidelity.clipped_error);
  EXPECT_EQ(fidelity.changed_unclipped, 0);
}

TEST_F(Formats, FloatPicturesNeedALevelAndKeepWhatLiesUnderIt) {
  photograph("a.dng");
  for (const std::string suffix : {".exr", ".tif"}) {
    ASSERT_EQ(unclip({"a.dng", "-o", "truth" + suffix}).exit_status, 0);
    Light clipped = read_back("truth" + suffix);
    for (Rgb& colour : clipped.values())
      colour = {std::min(colour[0], 2.5F), std::min(colour[1], 2.5F), std::min(colour[2], 2.5F)};
    write_floats("in" + suffix, clipped);

    EXPECT_CONTAINS(unclip({"in" + suffix, "-o", "out" + suffix}).err, "--clip-levels");
    EXPECT_CONTAINS(unclip({"in" + suffix, "-o", "out" + suffix, "--clip-levels", "2.5", "--json"}).out,
                    "[2.5,2.5,2.5]");
    const Light rebuilt = read_back("out" + suffix);
    EXPECT_GT(peak_of(rebuilt), 3);
    EXPECT_TRUE(std::ranges::equal(clipped.values(), rebuilt.values(), [](const Rgb& in, const Rgb& out) {
      return std::ranges::equal(in, out, [](float before, float after) { return before >= 2.5F || after == before; });
    }));
  }
}

TEST_F(Formats, AFloatPictureIsReadInItsOwnPrimaries) {
  photograph("a.dng");
  ASSERT_EQ(unclip({"a.dng", "-o", "srgb.exr"}).exit_status, 0);
  for (const std::string name : {"wide.exr", "wide.tif"}) {
    ASSERT_EQ(unclip({"a.dng", "-o", name, "--colorspace", "rec2020"}).exit_status, 0);
    ASSERT_EQ(unclip({name, "-o", "back.exr", "--clip-levels", "99", "--overwrite"}).exit_status, 0);
    EXPECT_NEAR(read_back("back.exr")(20, 20)[0], read_back("srgb.exr")(20, 20)[0], 1e-3) << name;
  }
}

TEST_F(Formats, AGainMapLeavesCornersAndCentreAlike) {
  // Two equal lamps, of which the lens dims the one on the right, and the map restores it.
  const auto gain = [](float x) { return 1 + x * 0.75F; };
  Raw raw = expose({}, [&](float x, float y) {
              const float light =
                  (0.2F +
                   3.2F * std::exp(-(std::pow(std::abs(x - 0.667F) - 0.4F, 2.0F) + std::pow(y - 0.5F, 2.0F)) / 0.01F)) /
                  gain(x);
              return Rgb{light, light, light};
            }).raw;
  raw.metadata.raw[tag::opcode_list_2] = gain_map_opcode({1, 2, 1, 2});
  write_dng(scratch_ / "in.dng", raw);
  ASSERT_EQ(shell("unclip in.dng -o out.exr && unclip in.dng -o out.dng").exit_status, 0);

  const Light light = read_back("out.exr");
  for (const int x : {48, 192}) {
    for (const float value : light(x, 90)) EXPECT_NEAR(value, 3.4, 0.2) << x;
    EXPECT_NEAR(light(x, 5)[1], 0.2, 0.015);
  }
  const Raw written = read_raw(scratch_ / "out.dng");
  EXPECT_TRUE(written.metadata.raw == raw.metadata.raw);
  EXPECT_LT(std::ranges::max(with_gains(written, subtract_black(written)).values()), written.white - 256);
}

TEST_F(Formats, ADngGetsBothSidecarsUnlessToldOtherwise) {
  photograph("a.dng");
  ASSERT_EQ(shell("unclip a.dng -o out --sidecar none && unclip a.dng -o one --sidecar rawtherapee").exit_status, 0);
  EXPECT_EQ(names_in(scratch_ / "out"), Names{"a.dng"});
  EXPECT_EQ(names_in(scratch_ / "one"), (Names{"a.dng", "a.dng.pp3"}));
  ASSERT_EQ(unclip({"a.dng", "-o", "out"}).exit_status, 0);
  EXPECT_EQ(names_in(scratch_ / "out"), (Names{"a.dng", "a.dng.pp3", "a.dng.xmp"}));
}

TEST_F(Formats, FlagsOfAnotherFormatAreRefused) {
  for (const std::string flags : {"a.png --hdr", "a.jpg --hdr --colorspace adobe", "a.exr --tone plain",
                                  "a.dng --highlights 2", "a.jpg --tone plain --highlights 2"})
    EXPECT_EQ(shell("unclip in.dng -o " + flags).exit_status, 2) << flags;
}

TEST_F(Formats, ASequenceIsFinishedAlikeThoughItsLightChanges) {
  photograph("clip/1.dng");
  photograph("clip/2.dng", [](float x, float y) {
    return x < 0.3F ? sun_in_orange_sky(x, y) : Rgb{0.01F, 0.01F, 0.01F};
  });
  ASSERT_EQ(unclip({"clip", "-o", "out", "--format", "png", "--sequence"}).exit_status, 0);
  EXPECT_NEAR(read_back("out/1.png")(5, 5)[1], read_back("out/2.png")(5, 5)[1], 0.02);
}

TEST_F(Formats, ASidecarNeverReplacesTheUsers) {
  photograph("a.dng");
  for (const auto& [editor, name] : {std::pair{"darktable", "b.dng.xmp"}, {"rawtherapee", "b.dng.pp3"}}) {
    ASSERT_EQ(unclip({"a.dng", "-o", "b.dng", "--overwrite", "--sidecar", editor}).exit_status, 0);
    EXPECT_GT(contents_of(scratch_ / name).size(), 50);
    write_file(scratch_ / name, "my edit");
    EXPECT_CONTAINS(unclip({"a.dng", "-o", "b.dng", "--overwrite", "--sidecar", editor}).out, "left as it is");
    EXPECT_EQ(contents_of(scratch_ / name), "my edit");
  }
}

}  // namespace
}  // namespace unclip
