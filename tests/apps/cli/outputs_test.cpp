// What is skipped, what is replaced, and what is never touched.
#include <fmt/format.h>

#include "files/dng/write_dng.h"
#include "files/raw/read_raw.h"
#include "tests/apps/cli/program.h"

namespace unclip {

using namespace files;

namespace {

namespace fs = std::filesystem;

Rgb other_sky(float x, float y) { return sun_in_orange_sky(1.3F - x, y); }

class Outputs : public ProgramTest {
 protected:
  /// The last line of a batch.
  std::string summary(const std::string& arguments) const { return lines_of(shell("unclip " + arguments).out).back(); }
  std::string file(const std::string& name) const { return contents_of(scratch_ / name); }

  void SetUp() override {
    photograph("card/a.dng");
    photograph("card/b.dng", other_sky);
  }
};

TEST_F(Outputs, AreSkippedOnlyWhileSourceAndSettingsAreTheSame) {
  for (const std::string format : {"dng", "exr", "tiff", "png", "jpg"}) {
    const std::string command = fmt::format("card -o {0} --format {0}", format);
    EXPECT_CONTAINS(summary(command), "2 rebuilt");
    shell("touch card/a.dng");
    EXPECT_CONTAINS(summary(command + " --threads 1"), "2 skipped");
    EXPECT_CONTAINS(summary(command + " --overwrite"), "2 rebuilt");
    EXPECT_CONTAINS(summary(command + " --strength 0.5"), "2 rebuilt");
    EXPECT_EQ(outputs_in(scratch_ / format), (Names{"a." + format, "b." + format}));
  }
}

TEST_F(Outputs, OfAnotherAlgorithmAreRedone) {
  summary("card -o out");
  std::string earlier = file("out/a.dng");
  earlier.at(earlier.find("+algorithm.") + 11) = '0';
  write_file(scratch_ / "out/a.dng", earlier);
  EXPECT_CONTAINS(summary("card -o out"), "1 rebuilt, 1 skipped");
}

TEST_F(Outputs, OfASecondCardWithTheSameNamesGetOthers) {
  summary("card -o out");
  const std::string first = file("out/a.dng");
  photograph("card/a.dng", sun_in_orange_sky, {.electrons = 20000});
  EXPECT_CONTAINS(summary("card -o out"), "1 rebuilt, 1 skipped");
  EXPECT_CONTAINS(summary("card -o out"), "2 skipped");
  EXPECT_CONTAINS(summary("card -o out --overwrite"), "2 rebuilt");
  EXPECT_EQ(outputs_in(scratch_ / "out").size(), 3);
  EXPECT_TRUE(file("out/a.dng") == first);
}

TEST_F(Outputs, NeverReplaceAFileThatWeDidNotMake) {
  photograph("out/a.dng", other_sky);
  write_file(scratch_ / "out/b.mask.png", "painted by hand");
  const std::string theirs = file("out/a.dng");
  EXPECT_CONTAINS(summary("card -o out --mask --overwrite"), "2 rebuilt");
  const Outcome named = unclip({"card/a.dng", "-o", "out/a.dng", "--overwrite"});
  EXPECT_EQ(named.exit_status, 1);
  EXPECT_CONTAINS(named.err, "unclip did not make it");
  EXPECT_TRUE(file("out/a.dng") == theirs);
  EXPECT_EQ(file("out/b.mask.png"), "painted by hand");
}

TEST_F(Outputs, GetTheMaskOrSidecarThatTheyLack) {
  const std::string command = "card -o out --mask --sidecar darktable";
  summary(command);
  const Names all = names_in(scratch_ / "out");
  shell("rm out/a.mask.png out/b.dng.xmp");
  EXPECT_CONTAINS(summary(command), "2 rebuilt");
  EXPECT_EQ(names_in(scratch_ / "out"), all);
  EXPECT_CONTAINS(summary(command), "2 skipped");
}

TEST_F(Outputs, BringOurSidecarsUpToDateAndLeaveTheUsersAlone) {
  summary("card -o out --sidecar rawtherapee");
  const std::string ours = file("out/a.dng.pp3"), edited = file("out/b.dng.pp3") + "[Crop]\nEnabled=true\n";
  write_file(scratch_ / "out/b.dng.pp3", edited);
  EXPECT_CONTAINS(shell("unclip card -o out --headroom 4 --overwrite").out, "b.dng.pp3 is the user's own");
  EXPECT_NE(file("out/a.dng.pp3"), ours);
  EXPECT_CONTAINS(file("out/a.dng.pp3"), "Compensation=4.0000");
  EXPECT_EQ(file("out/b.dng.pp3"), edited);
}

TEST_F(Outputs, OfVersionOneAreKnownByTheirCountsAndNeverLost) {
  Raw raw = read_raw(scratch_ / "card/a.dng");
  raw.metadata.main[tag::software] =
      Tag::of_text("unclip 0.1.0 --strength 1 --flat-colour 0 --grain 0 --clip-threshold 1");
  for (const char* name : {"out/a.dng", "out/b.dng"}) write_dng(scratch_ / name, raw);
  const std::string earlier = file("out/a.dng");
  EXPECT_CONTAINS(summary("card -o out"), "1 rebuilt, 1 skipped");
  summary("card -o out --strength 2");
  EXPECT_TRUE(file("out/a.dng") == earlier);
  summary("card -o out --overwrite");
  EXPECT_FALSE(file("out/a.dng") == earlier);
  EXPECT_TRUE(file("out/b.dng") == earlier);  // it holds another photograph than card/b.dng
}

TEST_F(Outputs, AreNotMadeOfUnclippedPhotographsOnRequest) {
  photograph("card/c.dng", [](float x, float y) { return Rgb{0.5F * x, 0.7F * y, 0.3F}; });
  EXPECT_CONTAINS(summary("card -o out --only-clipped"), "2 rebuilt, 1 skipped");
  EXPECT_CONTAINS(summary("card -o out --only-clipped"), "3 skipped");
  EXPECT_EQ(outputs_in(scratch_ / "out"), (Names{"a.dng", "b.dng"}));
  EXPECT_CONTAINS(summary("card -o out"), "1 rebuilt, 2 skipped");
}

TEST_F(Outputs, AReportThatCannotBeWrittenFailsTheRun) {
  EXPECT_EQ(shell("unclip card -o one --json > /dev/full").exit_status, 1);
  EXPECT_EQ(shell("unclip card -o two --report card/a.dng/page.html").exit_status, 1);
}

}  // namespace
}  // namespace unclip
