#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "files/dng/write_dng.h"
#include "files/raw/read_raw.h"
#include "tests/apps/cli/program.h"
#include "tests/files/stored_image.h"

namespace unclip {

using namespace files;

namespace {

using Json = nlohmann::json;

class Rebuild : public ProgramTest {
 protected:
  /// Rebuilds in.dng as out.dng, and gives the report.
  Json rebuild(Words options = {}) const {
    options.insert(options.end(), {"in.dng", "-o", "out.dng", "--json", "--overwrite"});
    const Outcome outcome = unclip(options);
    EXPECT_EQ(outcome.exit_status, 0) << outcome.err;
    return Json::parse(outcome.out);
  }

  StoredImage output() const { return read_stored(scratch_ / "out.dng"); }
};

/// Red and green rise far over saturation, while blue stays under it to guide them.
Scene lamp(float peak) {
  return [peak](float x, float y) {
    const float light = 0.05F + peak * std::exp(-std::hypot(x - 0.66F, y - 0.5F) / 0.06F);
    return Rgb{light, light, light};
  };
}
const SimulatedSensor nearly_blind_to_blue = {.black = 512, .white = 16383, .neutral = {0.5F, 1, 0.02F}};

TEST_F(Rebuild, ReportsWhatItFoundAndDid) {
  const Raw raw = photograph("in.dng").raw;
  const Json report = rebuild({"--device", "cpu", "--threads", "2"});
  EXPECT_EQ(report["input"], "in.dng");
  EXPECT_EQ(report["output"], "out.dng");
  EXPECT_EQ(report["status"], "ok");
  EXPECT_TRUE(report.at("error").is_null());
  EXPECT_EQ(report["device"], "cpu");
  EXPECT_EQ(report["clip_levels"], Json({4095, 4095, 4095}));
  const std::vector<double> shares = report["clipped"];
  const double clipped = static_cast<double>(std::ranges::count(raw.counts.values(), 4095)) / (240 * 180);
  EXPECT_NEAR((shares[0] + 2 * shares[1] + shares[2]) / 4, clipped, 1e-6);
  EXPECT_NEAR(report["headroom_stops"], output().baseline_exposure, 1e-3);
  EXPECT_EQ(report["bits_lost"], 0);
  EXPECT_EQ(report["highlights_compressed"], false);
  for (const char* phase : {"read", "reconstruct", "write"}) EXPECT_GT(report["seconds"][phase], 0) << phase;
}

TEST_F(Rebuild, KeepsMeasuredCountsAndTakesOnlyTheHeadroomItNeeds) {
  const Raw raw = photograph("in.dng").raw;
  for (const char* device : {"cpu", "opencl"}) {
    EXPECT_TRUE(rebuild({"--device", device})["device"].get<std::string>().starts_with(device));
    const StoredImage stored = output();
    EXPECT_TRUE(std::ranges::equal(raw.counts.values(), stored.values.values(),
                                   [](int in, float out) { return in < 4095 ? out == in : out >= in; }));
    const float peak = std::ranges::max(stored.values.values());
    EXPECT_GT(peak, 2 * 4095);
    EXPECT_NEAR((stored.white - stored.black) / (peak - stored.black), 1.03, 0.001);
  }
}

TEST_F(Rebuild, ChangesNothingWhenNothingIsClipped) {
  Raw raw = expose({}, [](float x, float y) { return Rgb{0.5F * x, 0.7F * y, 0.3F}; }).raw;
  raw.counts(50, 50) = 4095;  // a hot pixel
  write_dng(scratch_ / "in.dng", raw);
  const Json report = rebuild();
  EXPECT_EQ(report["clipped"], Json({0, 0, 0}));
  EXPECT_EQ(report["clip_levels"], Json({4095, 4095, 4095}));
  EXPECT_EQ(report["headroom_stops"], 0);
  const Raw written = read_raw(scratch_ / "out.dng");
  EXPECT_TRUE(written.counts == raw.counts && written.black == raw.black);
  EXPECT_EQ(written.white, raw.white);
}

TEST_F(Rebuild, HotPixelsChangeNeitherTheLevelsNorTheScale) {
  Raw raw = expose({}, sun_in_orange_sky).raw;
  raw.white = 4400;
  write_dng(scratch_ / "in.dng", raw);
  const Json clean = rebuild();
  for (int i = 0; i < 9; ++i) raw.counts(10 + 25 * i, 5 + i) = 60000;
  write_dng(scratch_ / "in.dng", raw);
  const Json hot = rebuild();
  EXPECT_EQ(clean["clip_levels"], Json({4095, 4095, 4095}));
  EXPECT_EQ(hot["clip_levels"], clean["clip_levels"]);
  EXPECT_NEAR(hot["headroom_stops"], clean["headroom_stops"], 0.001);
}

TEST_F(Rebuild, CompressesWhatIntegersCannotHoldAndKeepsEveryCount) {
  const Raw raw = photograph("in.dng", lamp(45), nearly_blind_to_blue).raw;
  const Json report = rebuild();
  EXPECT_EQ(report["highlights_compressed"], true);
  EXPECT_GT(report["headroom_stops"], 1.9);
  EXPECT_EQ(report["bits_lost"], 0);
  const StoredImage stored = output();
  EXPECT_TRUE(std::ranges::equal(raw.counts.values(), stored.values.values(),
                                 [](int in, float out) { return in < 16383 ? out == in : out >= in; }));
  EXPECT_LT(std::ranges::max(stored.values.values()), 0.98 * stored.white);
  EXPECT_CONTAINS(unclip({"in.dng", "-o", "said.dng", "--bits", "16", "--headroom", "3"}).out, "bits of precision");
}

TEST_F(Rebuild, WritesFloatsWhereIntegersHaveNoRoom) {
  const Raw raw = photograph("in.dng", sun_in_orange_sky, {.white = 65535}).raw;
  EXPECT_EQ(rebuild()["bits_lost"], 0);
  const StoredImage stored = output();
  EXPECT_EQ(stored.white, 1);
  for (int x = 0; x < raw.counts.width(); ++x)
    EXPECT_EQ(256 + std::lround(stored.exposed(x, 179) * (65535 - 256)), raw.counts(x, 179));
}

TEST_F(Rebuild, FloatsKeepAllOfIt) {
  const Raw raw = photograph("in.dng", lamp(45), nearly_blind_to_blue).raw;
  const Json report = rebuild({"--bits", "32"});
  EXPECT_EQ(report["highlights_compressed"], false);
  EXPECT_EQ(report["bits_lost"], 0);
  EXPECT_GT(report["headroom_stops"], 4);
  const StoredImage stored = output();
  for (int x = 0; x < raw.counts.width(); ++x) {
    EXPECT_EQ(512 + std::lround(stored.exposed(x, 0) * (16383 - 512)), raw.counts(x, 0));
  }
}

TEST_F(Rebuild, AFrameThatIsAllClippedComesOutNeutral) {
  const Raw raw = photograph("in.dng", [](float, float) { return Rgb{9, 9, 9}; }).raw;
  EXPECT_EQ(rebuild()["clipped"], Json({1, 1, 1}));
  const StoredImage stored = output();
  EXPECT_NEAR(stored.exposed(100, 100) / stored.exposed(101, 100), raw.camera.neutral[0], 0.01);
  EXPECT_NEAR(stored.exposed(101, 101) / stored.exposed(101, 100), raw.camera.neutral[2], 0.01);
}

TEST_F(Rebuild, ReportsEveryInputInJsonWithTheSameFields) {
  photograph("caf\xE9.dng");  // Latin-1
  const Outcome outcome = unclip({"caf\xE9.dng", "./caf\xE9.dng", "missing.dng", "-o", "out", "--json"});
  EXPECT_EQ(outcome.exit_status, 1);
  const auto lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), 3);
  const Json ok = Json::parse(lines[0]), skipped = Json::parse(lines[1]), failed = Json::parse(lines[2]);
  EXPECT_EQ(ok["input"], "caf\uFFFD.dng");
  EXPECT_EQ(skipped["status"], "skipped");
  EXPECT_EQ(failed["status"], "failed");
  EXPECT_EQ(failed["error"], "No such file or directory");
  EXPECT_TRUE(failed.at("output").is_null());
  EXPECT_EQ(failed.size(), ok.size());
  EXPECT_EQ(outputs_in(scratch_ / "out"), Names{"caf\xE9.dng"});
}

TEST_F(Rebuild, APeakJustUnderTheCeilingIsNotCompressed) {
  photograph("in.dng", lamp(7), {.neutral = nearly_blind_to_blue.neutral});
  const double headroom = rebuild({"--bits", "32"})["headroom_stops"];
  ASSERT_GT(headroom, 2.3);
  const Json report = rebuild();
  EXPECT_EQ(report["highlights_compressed"], false);
  EXPECT_EQ(report["headroom_stops"], headroom);
}

TEST_F(Rebuild, TheLookFollowsItsFlags) {
  const Raw raw = photograph("in.dng").raw;
  const auto peak_with = [&](const Words& flags) {
    rebuild(flags);
    return std::ranges::max(output().values.values());
  };
  const float usual = peak_with({});
  const StoredImage smooth = output();
  EXPECT_LT(peak_with({"--strength", "0"}), 0.9 * usual);
  EXPECT_GT(peak_with({"--strength", "1.3"}), 1.05 * usual);

  rebuild({"--grain", "1"});
  EXPECT_FALSE(output().values == smooth.values);
  EXPECT_TRUE(std::ranges::equal(output().values.values(), smooth.values.values(),
                                 [](float a, float b) { return std::abs(a - b) < 0.05F * b; }));

  const auto brightest = std::ranges::max_element(smooth.values.values()) - smooth.values.values().begin();
  const int x = static_cast<int>(brightest) % 240 / 2 * 2, y = static_cast<int>(brightest) / 240 / 2 * 2;
  const auto redness = [&](const StoredImage& image) {
    return image.exposed(x, y) / image.exposed(x + 1, y) / raw.camera.neutral[0];
  };
  rebuild({"--flat-colour", "1"});
  EXPECT_NEAR(redness(output()), 1, 0.02);
  EXPECT_GT(std::abs(redness(smooth) - 1), 0.04);
}

TEST_F(Rebuild, TheLevelsFollowTheirFlags) {
  photograph("in.dng");
  const Json usual = rebuild()["clipped"];
  EXPECT_GT(rebuild({"--clip-threshold", "0.7"})["clipped"][1], usual[1]);
  const Json by_hand = rebuild({"--clip-levels", "4095,3000,4095"});
  EXPECT_EQ(by_hand["clip_levels"], Json({4095, 3000, 4095}));
  EXPECT_EQ(by_hand["clipped"][0], usual[0]);
  EXPECT_GT(by_hand["clipped"][1], usual[1]);
}

TEST_F(Rebuild, TheRouteFollowsItsFlags) {
  photograph("in.dng");
  for (const char* solver : {"cholesky", "qr", "pcg"}) EXPECT_EQ(rebuild({"--solver", solver})["solver"], solver);
  EXPECT_EQ(rebuild({"--no-double"})["solver"], "cholesky");
}

TEST_F(Rebuild, TheMaskIsUprightAndHasAColourForEachCount) {
  // Along the top of the sensor, three squares clip green, green and blue, and all three.
  Raw raw = expose({}, [](float x, float y) {
              const float light = y > 0.33F || x > 1 ? 0.3F : x < 0.33F ? 1.2F : x < 0.67F ? 1.8F : 4;
              return Rgb{light, light, light};
            }).raw;
  raw.camera.orientation = 6;  // a quarter turn clockwise takes the top to the right
  write_dng(scratch_ / "in.dng", raw);
  rebuild({"--mask", "--clip-levels", "4095,4095,4095"});

  const Light picture = read_back("out.mask.png");
  ASSERT_EQ(std::pair(picture.width(), picture.height()), std::pair(180, 240));
  const auto mask = [&](int x, int y) {
    Pixel codes;
    std::ranges::transform(picture(x, y), codes.begin(), [](float value) { return std::lround(255 * value); });
    return codes;
  };
  EXPECT_EQ(mask(150, 30), (Pixel{255, 230, 60}));
  EXPECT_EQ(mask(150, 90), (Pixel{255, 140, 20}));
  EXPECT_EQ(mask(150, 150), (Pixel{220, 30, 30}));
  for (const Pixel& grey : {mask(150, 220), mask(30, 90)}) EXPECT_TRUE(grey[0] == grey[2] && grey[0] > 0);
}

using Bench = ProgramTest;

TEST_F(Bench, TimesABatchAndLeavesNoFile) {
  photograph("sun.dng");
  const Outcome outcome =
      unclip({"bench", "sun.dng", "--batch", "--device", "cpu"}, {"TMPDIR=" + scratch_.path().string()});
  EXPECT_EQ(outcome.exit_status, 0) << outcome.err;
  EXPECT_CONTAINS(outcome.out, "% of that rate");
  EXPECT_EQ(names_in(scratch_.path()), Names{"sun.dng"});
}

TEST_F(Bench, TimesEachStageOnEveryDevice) {
  photograph("sun.dng");
  const Outcome outcome = unclip({"bench", "sun.dng", "--json"});
  ASSERT_EQ(outcome.exit_status, 0) << outcome.err;
  const auto lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), lines_of(unclip({"devices"}).out).size());
  const auto profile = nlohmann::json::parse(lines[1]);
  EXPECT_EQ(profile.at("device"), "opencl:0");
  for (const char* stage : {"upload", "solve colour", "upload again", "render", "download"}) {
    EXPECT_GT(profile.at("stages").at(stage), 0) << stage;
  }
  EXPECT_GT(profile.at("buffer_to_buffer"), profile.at("stages").at("solve colour"));
  EXPECT_GT(profile.at("render_again"), 0);
  EXPECT_GT(profile.at("uploaded_bytes"), 240 * 180 * sizeof(std::uint16_t));
  EXPECT_LT(profile.at("render_downloaded_bytes"), 240 * 180 * sizeof(float));
}

TEST_F(Bench, FailsOnABadFile) {
  const Outcome outcome = unclip({"bench", "missing.dng"});
  EXPECT_EQ(outcome.exit_status, 1);
  EXPECT_EQ(outcome.err, "unclip: missing.dng: No such file or directory\n");
}

using LargeBench = ProgramTest;

TEST_F(LargeBench, NeedsNoInput) {
  const Outcome outcome = unclip({"bench", "--device", "cpu", "--solver", "qr"});
  EXPECT_EQ(outcome.exit_status, 0) << outcome.err;
  for (const char* part : {"built-in scene on cpu", "device buffer to device buffer", "render again", "solver: qr"}) {
    EXPECT_CONTAINS(outcome.out, part);
  }
}

}  // namespace
}  // namespace unclip
