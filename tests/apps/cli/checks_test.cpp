#include <cmath>
#include <nlohmann/json.hpp>

#include "files/raw/read_linear.h"
#include "tests/apps/cli/program.h"

namespace unclip {
namespace {

using Compare = ProgramTest;
using Devices = ProgramTest;

TEST_F(Compare, PassesWhenTheBackEndsAgreeAndTimesBoth) {
  photograph("sun.dng");
  const Outcome outcome = unclip({"compare", "sun.dng"});
  EXPECT_EQ(outcome.exit_status, 0) << outcome.err;
  const auto lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), 6);
  EXPECT_CONTAINS(lines[0], "sun.dng: largest difference");
  EXPECT_CONTAINS(lines[0], "within the tolerance");
  EXPECT_CONTAINS(lines[1], "cpu");
  EXPECT_CONTAINS(lines[2], "opencl:");
  EXPECT_CONTAINS(lines[2], ", render ");
  EXPECT_TRUE(lines[5].starts_with("agree") && lines[5].ends_with("  sun.dng")) << lines[5];
  EXPECT_EQ(names_in(scratch_.path()), Names{"sun.dng"});
}

TEST_F(Compare, FailsWhenOnePhotositeIsBeyondTheTolerance) {
  photograph("sun.dng");
  EXPECT_EQ(unclip({"compare", "sun.dng"}, {"SKEW=1.0005"}, FAULTY_UNCLIP).exit_status, 0);
  for (const char* skew : {"SKEW=1.002", "SKEW=nan"}) {
    const Outcome outcome = unclip({"compare", "sun.dng"}, {skew}, FAULTY_UNCLIP);
    EXPECT_EQ(outcome.exit_status, 1) << skew;
    EXPECT_CONTAINS(outcome.out, "BEYOND the tolerance");
    EXPECT_CONTAINS(outcome.err, "at 1 of the photosites");
  }
}

TEST_F(Compare, WritesAPictureOfTheDifference) {
  photograph("sun.dng");
  const Outcome outcome = unclip({"compare", "sun.dng", "-o", "pictures"});
  ASSERT_EQ(outcome.exit_status, 0) << outcome.err;
  EXPECT_EQ(names_in(scratch_ / "pictures"), Names{"sun.png"});
  const std::string png = contents_of(scratch_ / "pictures/sun.png");
  EXPECT_EQ(png.substr(1, 3), "PNG");
  EXPECT_EQ(png.substr(16, 8), std::string("\0\0\0\xF0\0\0\0\xB4", 8));  // 240 × 180
}

TEST_F(Compare, FailsOnABadFile) {
  const Outcome outcome = unclip({"compare", "missing.dng"});
  EXPECT_EQ(outcome.exit_status, 1);
  EXPECT_EQ(outcome.err, "unclip: missing.dng: No such file or directory\n");
}

TEST_F(Devices, AreListedWithTheCpuFirst) {
  const Outcome outcome = unclip({"devices"});
  EXPECT_EQ(outcome.exit_status, 0);
  const auto lines = lines_of(outcome.out);
  ASSERT_GE(lines.size(), 2);
  EXPECT_TRUE(lines[0].starts_with("cpu "));
  EXPECT_TRUE(lines[1].starts_with("opencl:0 "));
}

TEST_F(Devices, AllPassTheSelfTest) {
  const Outcome outcome = unclip({"selftest"});
  EXPECT_EQ(outcome.exit_status, 0) << outcome.out;
  const auto lines = lines_of(outcome.out);
  EXPECT_GE(lines.size(), 2);
  for (const std::string& line : lines) EXPECT_TRUE(line.ends_with(": ok")) << line;
}

TEST_F(Devices, AFaultyOneFailsTheSelfTest) {
  const Outcome outcome = unclip({"selftest"}, {"SKEW=1.01"}, FAULTY_UNCLIP);
  EXPECT_EQ(outcome.exit_status, 1);
  EXPECT_CONTAINS(outcome.out, "FAILED: it differs from the CPU");
}

TEST_F(Devices, WithoutOpenClAutoTakesTheCpuAndOpenClSaysWhatToInstall) {
  photograph("sun.dng");
  const Words no_drivers = {"OCL_ICD_VENDORS=" + scratch_.path().string()};
  EXPECT_CONTAINS(unclip({"sun.dng", "-o", "auto.dng"}, no_drivers).out, " on cpu");
  const Outcome outcome = unclip({"sun.dng", "-o", "opencl.dng", "--device", "opencl"}, no_drivers);
  EXPECT_EQ(outcome.exit_status, 1);
  EXPECT_CONTAINS(outcome.err, "nstall");
  EXPECT_EQ(outputs_in(scratch_.path()), (Names{"auto.dng", "sun.dng"}));
}

using Evaluate = ProgramTest;

TEST_F(Evaluate, JudgesThreeDepthsAgainstTheFilesOwnReadings) {
  const auto haze = [](float x, float y) {
    const float light = 0.2F + 0.6F * std::exp(-4 * std::hypot(x - 0.6F, y - 0.5F));
    return Rgb{0.7F * light, light, 0.9F * light};
  };
  for (const auto& filter : {bayer_filter(), xtrans_filter(), full_colour_filter()}) {
    photograph("a.dng", haze, {.filter = filter});
    const Outcome outcome = unclip({"evaluate", "a.dng", "--json", "--report", "page.html"});
    ASSERT_EQ(lines_of(outcome.out).size(), 3) << outcome.err;
    for (const std::string& line : lines_of(outcome.out)) {
      const auto trial = nlohmann::json::parse(line);
      for (const char* error : {"stops", "hue", "tint"}) {
        EXPECT_GT(trial["unclip"][error], 0) << line;
        EXPECT_LT(trial["unclip"][error], 0.5 * trial["left_clipped"][error].get<double>()) << line;
        EXPECT_LT(trial["unclip"][error], trial["neutral_fill"][error]) << line;
      }
    }
    EXPECT_CONTAINS(contents_of(scratch_ / "page.html"), "neutral fill");
  }
}

TEST_F(Evaluate, RefusesAPhotographThatIsMostlyClipped) {
  photograph("a.dng", [](float x, float) { return Rgb{9 * x, 9 * x, 9 * x}; });
  const Outcome outcome = unclip({"evaluate", "a.dng"});
  EXPECT_EQ(outcome.exit_status, 1);
  EXPECT_CONTAINS(outcome.err, "a.dng: it is too dark, or too much of it is clipped");
}

}  // namespace
}  // namespace unclip
