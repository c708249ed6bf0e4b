#include "sample_images/samples.h"

#include <algorithm>
#include <cmath>

#include "files/dng/write_dng.h"
#include "files/raw/difference.h"
#include "files/raw/read_raw.h"
#include "tests/apps/cli/program.h"
#include "tests/files/stored_image.h"

namespace unclip {

using namespace files;

namespace {

using LargeSamples = ProgramTest;

/// As a share of the clipped frame's error.
double most_error_left(const Sample& sample) {
  return sample.name == "random_channels" ? 0.8 : 0.5;  // there, no channel can guide another
}

Mosaic read_truth(const Sample& sample, const Raw& raw) {
  Mosaic truth = subtract_black(raw);
  const StoredImage stored = read_stored(sample.truth_in(SAMPLE_IMAGES));
  std::ranges::transform(stored.values.values(), truth.values(), truth.values().begin(),
                         [](float known, float reading) { return known > 0 ? known : reading; });
  return truth;
}

TEST_F(LargeSamples, AreWhatTheGeneratorWrites) {
  for (const Sample& sample : all_samples()) {
    SCOPED_TRACE(sample.name);
    const Exposure fresh = expose(sample.sensor, sample.scene);
    const Raw kept = read_raw(sample.dng_in(SAMPLE_IMAGES));
    ASSERT_EQ(kept.visible, fresh.raw.visible);
    // Another C library may round a count the other way.
    EXPECT_LE(measure_difference(subtract_black(fresh.raw), subtract_black(kept)).largest, 1);
    EXPECT_LE(measure_difference(fresh.truth, read_truth(sample, kept)).largest, 1);
    EXPECT_GT(std::filesystem::file_size(sample.dng_in(SAMPLE_IMAGES)), 100'000);  // RawTherapee opens nothing smaller
  }
}

TEST_F(LargeSamples, ComeOutMuchNearerToTheirTruth) {
  ASSERT_EQ(unclip({SAMPLE_IMAGES, "-o", "out"}).exit_status, 0);
  EXPECT_EQ(names_in(scratch_ / "out").size(), 3 * all_samples().size());  // each with two sidecars
  for (const Sample& sample : all_samples()) {
    SCOPED_TRACE(sample.name);
    const Raw raw = read_raw(sample.dng_in(SAMPLE_IMAGES));
    const Mosaic rebuilt = subtract_black(read_raw(sample.dng_in(scratch_ / "out")));
    const Fidelity fidelity = measure_fidelity(raw, rebuilt, read_truth(sample, raw));
    EXPECT_LT(fidelity.rebuilt_error, most_error_left(sample) * fidelity.clipped_error);
    EXPECT_EQ(fidelity.changed_unclipped > 0, sample.sensor.knee < 1);
    std::printf("%-20s %.3f stops clipped, %.3f rebuilt\n", sample.name.c_str(), fidelity.clipped_error,
                fidelity.rebuilt_error);
  }
}

TEST_F(LargeSamples, UndoingARollOffIsReportedAndHalvesTheError) {
  const std::vector<Sample> samples = all_samples();
  const Sample& sample = *std::ranges::find(samples, "sky_with_roll_off", &Sample::name);
  const std::string input = sample.dng_in(SAMPLE_IMAGES);
  EXPECT_CONTAINS(unclip({input, "-o", "undone.dng"}).out, "roll-off of ");
  EXPECT_CONTAINS(unclip({input, "-o", "kept.dng", "--no-rolloff", "--json"}).out, "\"rolloff_gain\":1.0,");

  const Raw raw = read_raw(input);
  const auto error_of = [&](const char* name) {
    const Raw written = read_raw(scratch_ / name);
    EXPECT_LT(std::ranges::max(written.counts.values()), written.white);
    return measure_fidelity(raw, subtract_black(written), read_truth(sample, raw)).rebuilt_error;
  };
  EXPECT_LT(error_of("undone.dng"), error_of("kept.dng") / 2);
}

/// How a saturated photosite at (x, y) falls short of white, in counts.
using Shortfall = std::function<float(int x, int y)>;

TEST_F(LargeSamples, AreRebuiltOnARoughPlateauBehindAFringingLens) {
  const std::vector<Sample> samples = all_samples();
  const Sample& sample = *std::ranges::find(samples, "sun_behind_branches", &Sample::name);
  const float shift = 1.5F / static_cast<float>(sample.sensor.height);
  const Exposure exposure = expose(sample.sensor, [&](float x, float y) {
    return Rgb{sample.scene(x + shift, y)[0], sample.scene(x, y)[1], sample.scene(x + shift, y + shift)[2]};
  });
  const auto fidelity_with = [&](const Shortfall& shortfall) {
    Raw rough = exposure.raw;
    for (int y = 0; y < rough.counts.height(); ++y) {
      for (int x = 0; x < rough.counts.width(); ++x) {
        if (rough.counts(x, y) >= rough.white) rough.counts(x, y) -= std::lround(shortfall(x, y));
      }
    }
    write_dng(scratch_ / "in.dng", rough);
    EXPECT_EQ(unclip({"in.dng", "-o", "out.dng", "--overwrite", "--bits", "32"}).exit_status, 0);
    const Raw written = read_raw(scratch_ / "out.dng");
    Mosaic rebuilt = subtract_black(written);
    for (float& value : rebuilt.values())
      value *= std::exp2(written.camera.baseline_exposure) * rough.span() / written.span();
    return measure_fidelity(exposure.raw, rebuilt, exposure.truth);
  };
  const Shortfall none = [](int, int) { return 0.0F; },
                  smeared = [](int x, int y) { return 60 * lattice_random(x, y, 1); },
                  ringing = [](int x, int) { return 40 + 40 * std::sin(0.8F * static_cast<float>(x)); },
                  dead = [](int x, int y) { return lattice_random(x, y, 2) < 0.003F ? 3800.0F : 0.0F; };
  for (const Shortfall& shortfall : {none, smeared, ringing, dead}) {
    const Fidelity fidelity = fidelity_with(shortfall);
    EXPECT_LT(fidelity.rebuilt_error, 0.27 * fidelity.clipped_error);
  }
}

TEST_F(LargeSamples, AgreeOnBothBackEnds) {
  const Outcome outcome = unclip({"compare", SAMPLE_IMAGES});
  EXPECT_EQ(outcome.exit_status, 0) << outcome.err;
  const std::vector<std::string> lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), 4 * all_samples().size() + 2);
  for (const std::string& row : std::span(lines).last(all_samples().size()))
    EXPECT_TRUE(row.starts_with("agree")) << row;
}

}  // namespace
}  // namespace unclip
