#include <fmt/format.h>

#include "tests/apps/cli/program.h"

namespace unclip {

using namespace files;

namespace {

namespace fs = std::filesystem;
using Batch = ProgramTest;
using Usage = ProgramTest;

TEST_F(Batch, TakesTheRawFilesOfAFolderWhateverTheirNames) {
  for (const char* name : {"a.dng", "B.DNG", "l'été {1}.Dng", "-dash.dng", "two.dots.dng", "._a.dng"}) {
    photograph(std::string("card/") + name);
  }
  write_file(scratch_ / "card/notes.txt", "no photograph");
  const Outcome outcome = unclip({"card", "-o", "new/folder"});
  EXPECT_EQ(outcome.exit_status, 0) << outcome.err;
  EXPECT_EQ(lines_of(outcome.out).size(), 5 + 1);
  EXPECT_EQ(outputs_in(scratch_ / "new/folder"),
            (Names{"a.dng", "B.dng", "l'été {1}.dng", "-dash.dng", "two.dots.dng"}));
}

TEST_F(Batch, TakesANameWithALeadingDashAfterTwoDashes) {
  photograph("-a.dng");
  EXPECT_EQ(unclip({"-o", "OUT.DNG", "--", "-a.dng"}).exit_status, 0);
  EXPECT_TRUE(fs::is_regular_file(scratch_ / "OUT.DNG"));
}

TEST_F(Batch, ABadFileGetsOneLineAndTheOthersGoOn) {
  photograph("card/c.dng");
  write_file(scratch_ / "card/a.nef", "");
  write_file(scratch_ / "card/b.dng", contents_of(scratch_ / "card/c.dng").substr(0, 40000));
  const Outcome outcome = unclip({"card", "-o", "out"});
  EXPECT_EQ(outcome.exit_status, 1);
  const auto lines = lines_of(outcome.err);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0], "unclip: card/a.nef: the file is empty");
  EXPECT_TRUE(lines[1].starts_with("unclip: card/b.dng: ")) << lines[1];
  EXPECT_EQ(outputs_in(scratch_ / "out"), Names{"c.dng"});
}

TEST_F(Batch, AFolderWithoutRawFilesFails) {
  const Outcome outcome = unclip({".", "-o", "out"});
  EXPECT_EQ(outcome.exit_status, 1);
  EXPECT_EQ(outcome.err, "unclip: .: the folder holds no raw files\n");
}

TEST_F(Batch, PartsShareOutTheInputsAndGiveTheNamesOfOneRun) {
  for (const char* name : {"one/a.dng", "two/a.dng", "two/b.dng"}) photograph(name);
  write_file(scratch_ / "list.txt", "one/a.dng\ntwo/a.dng\ntwo/b.dng\n");
  unclip({"--files-from", "list.txt", "-o", "whole"});
  for (const auto& [part, summary] :
       {std::pair{"2/2", "1 rebuilt, 0 skipped"}, {"1/2", "2 rebuilt, 0 skipped"}, {"9/9", "0 rebuilt, 0 skipped"}}) {
    const Outcome outcome = unclip({"--files-from", "list.txt", "-o", "parts", "--part", part});
    EXPECT_EQ(outcome.exit_status, 0);
    EXPECT_CONTAINS(outcome.out, summary);
  }
  EXPECT_EQ(names_in(scratch_ / "parts"), names_in(scratch_ / "whole"));
  for (const char* wrong : {"0/2", "3/2", "1", "1/2x", "-1/-1"})
    EXPECT_EQ(unclip({"one", "-o", "parts", "--part", wrong}).exit_status, 2) << wrong;
}

TEST_F(Batch, NeverWritesOverAnInput) {
  photograph("card/a.dng");
  photograph("other/a.dng");
  fs::create_directory_symlink("card", scratch_ / "link");
  fs::create_symlink("card/a.dng", scratch_ / "alias.dng");
  fs::create_hard_link(scratch_ / "card/a.dng", scratch_ / "twin.dng");
  const std::string original = contents_of(scratch_ / "card/a.dng");
  for (Words arguments : {Words{"card", "-o", "card"},
                          {"card/a.dng", "-o", "./other/../card/a.dng"},
                          {"card", "-o", "link"},
                          {"card", "-o", "twin.dng"},
                          {"alias.dng", "-o", "card/a.dng"}}) {
    arguments.emplace_back("--overwrite");
    const Outcome outcome = unclip(arguments);
    EXPECT_EQ(outcome.exit_status, 1) << arguments[2];
    EXPECT_CONTAINS(outcome.err, "is an input");
  }
  EXPECT_TRUE(contents_of(scratch_ / "card/a.dng") == original);
}

TEST_F(Batch, TwoInputsNeverShareAnOutput) {
  for (const char* name : {"card/A.CR2", "card/a.nef", "card/b.dng", "other/b.dng", "other/c.dng", "other/c.arw"})
    photograph(name);
  EXPECT_EQ(unclip({"card", "other", "-o", "out"}).exit_status, 0);
  const Names names = outputs_in(scratch_ / "out");
  EXPECT_EQ(names.size(), 6);
  for (const char* name : {"A.CR2.dng", "a.nef.dng", "c.dng", "c.arw.dng"}) EXPECT_TRUE(names.contains(name)) << name;
  EXPECT_CONTAINS(unclip({"other", "card", "-o", "out"}).out, "0 rebuilt, 6 skipped");
}

TEST_F(Batch, MirrorsSubfoldersAndDoesNotReadItsOutputsBack) {
  for (const char* name : {"card/DCIM/100/a.nef", "card/DCIM/101/a.nef", "card/.Trashes/a.nef"}) photograph(name);
  fs::create_directory_symlink("..", scratch_ / "card/DCIM/circle");
  for (const char* output : {"card/out/", "card"}) {
    EXPECT_CONTAINS(unclip({"card", "-o", output}).out, "2 rebuilt, 0 skipped, 0 failed");
    EXPECT_CONTAINS(unclip({"card", "-o", output}).out, "0 rebuilt, 2 skipped, 0 failed");
    for (const char* name : {"DCIM/100/a.dng", "DCIM/101/a.dng"}) EXPECT_TRUE(fs::exists(scratch_ / output / name));
  }
}

TEST_F(Batch, ShowsASkippedInputOnThePage) {
  photograph("a.dng");
  unclip({"a.dng", "-o", "b.dng"});
  const Outcome outcome = unclip({"a.dng", "-o", "b.dng", "--report", "page.html"});
  EXPECT_EQ(outcome.exit_status, 0);
  EXPECT_CONTAINS(outcome.out, "a.dng -> b.dng: skipped");
  EXPECT_CONTAINS(contents_of(scratch_ / "page.html"), "kept from an earlier run");
  EXPECT_EQ(unclip({"a.dng", "-o", "b.dng", "--overwrite", "--quiet"}).out, "");
}

TEST_F(Batch, ADecoderThatCrashesOrHangsFailsItsFileAlone) {
  const fs::path home = fs::path(UNCLIP).parent_path();
  fs::copy_file(home / "libunclip_home.so", scratch_ / "libunclip_home.so");  // beside which the decoder is looked for
  write_file(scratch_ / "unclip_decoder", fmt::format(R"(#!/bin/sh
case $1 in *crash*) kill -SEGV $$ ;; *hang*) ulimit -St 1; while :; do :; done ;; esac
exec '{}/unclip_decoder' "$1")",
                                                      home.string()));
  fs::permissions(scratch_ / "unclip_decoder", fs::perms::owner_all);
  for (const char* name : {"card/crash.dng", "card/hang.dng", "card/sound.dng"}) photograph(name);
  const auto lines = lines_of(shell("ulimit -c 0; LD_LIBRARY_PATH=$PWD unclip card -o out").err);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_CONTAINS(lines[0], "crash.dng: the decoder crashed");
  EXPECT_CONTAINS(lines[1], "hang.dng: the decoder hung");
  EXPECT_EQ(outputs_in(scratch_ / "out"), Names{"sound.dng"});
}

TEST_F(Batch, ADryRunNamesTheOutputsAndWritesNothing) {
  photograph("card/sub/a.dng");
  const Outcome outcome =
      unclip({"card", "missing.nef", "-o", "out", "--format", "JPG", "--dry-run", "--report", "page.html"});
  EXPECT_EQ(outcome.exit_status, 1);
  EXPECT_CONTAINS(outcome.out, "card/sub/a.dng -> out/sub/a.jpg");
  EXPECT_EQ(names_in(scratch_.path()), Names{"card"});
}

TEST_F(Batch, TakesAListAndAConfigFileAsWindowsSavesThem) {
  photograph("-l'été.dng");
  photograph("b.dng");
  write_file(scratch_ / "list", "\xEF\xBB\xBF-l'été.dng\r\n\r\nb.dng ");
  write_file(scratch_ / "config",
             "\xEF\xBB\xBFoutput = \"my out\"\r\n# a remark\r\nclip-levels = 4000,3900,4000\r\ngrain = 2\r\n");
  EXPECT_EQ(shell("unclip --files-from - --config config --grain 0.5 < list").exit_status, 0);
  EXPECT_EQ(outputs_in(scratch_ / "my out"), (Names{"-l'été.dng", "b.dng"}));
  EXPECT_NE(contents_of(scratch_ / "my out/b.dng").find("--grain 0.5 --clip-threshold 1 --clip-levels 4000,3900,4000"),
            std::string::npos);
}

TEST_F(Usage, AnErrorInAConfigFileNamesTheKeyAndWhatIsAccepted) {
  for (const auto& [line, advice] : {std::pair{"strenght = 2", "no key strenght: write strength"},
                                     {"flat_colour = 1", "no key flat_colour: write flat-colour"},
                                     {"mask = perhaps", "mask: perhaps is not true or false"},
                                     {"format = gif", "format: gif is not one of dng, exr"}}) {
    write_file(scratch_ / "config", line);
    const Outcome outcome = unclip({"a.dng", "-o", "out", "--config", "config"});
    EXPECT_EQ(outcome.exit_status, 2);
    EXPECT_CONTAINS(outcome.err, advice);
  }
}

TEST_F(Batch, DrawsABarOnATerminalAlone) {
  photograph("a.dng");
  photograph("b.dng");
  EXPECT_EQ(unclip({"a.dng", "b.dng", "-o", "plain"}).err, "");
  EXPECT_CONTAINS(shell("script -qec 'unclip a.dng b.dng -o out' /dev/null < /dev/null").out, "] 1 of 2, 0:0");
}

TEST_F(Batch, AFullDiskLeavesNothingBehind) {
  photograph("a.dng");
  for (const std::string format : {"dng", "exr", "tiff", "png", "jpg"}) {
    const Outcome outcome = shell("ulimit -f 4; unclip a.dng -o out --format " + format);
    EXPECT_EQ(outcome.exit_status, 1) << format;
    EXPECT_CONTAINS(outcome.err, "unclip: a.dng: cannot write out/a." + format + ": File too large");
    EXPECT_EQ(names_in(scratch_ / "out"), Names{});

    const std::string but_for_a_byte = fmt::format(
        "unclip a.dng -o whole --format {0}; prlimit --fsize=$(($(stat -c %s whole/a.{0}) - 1)) unclip a.dng -o out "
        "--format {0}",
        format);
    EXPECT_EQ(shell(but_for_a_byte).exit_status, 1);
    EXPECT_EQ(names_in(scratch_ / "out"), Names{});
  }
}

TEST_F(Batch, RefusesAFrameThatItsMemoryCannotHold) {
  photograph("a.dng");
  EXPECT_CONTAINS(unclip({"a.dng", "-o", "out", "--memory", "10M"}).err, "a.dng: it needs at least");
  EXPECT_EQ(unclip({"a.dng", "-o", "out", "--memory", "0.1 GiB", "--threads", "2"}).exit_status, 0);
}

using LargeBatch = ProgramTest;

TEST_F(LargeBatch, LeavesOnlyWholeFilesWhenStoppedAndThenResumes) {
  photograph("a.dng", sun_in_orange_sky, {.width = 450, .height = 300});
  ASSERT_EQ(
      shell("unclip a.dng -o whole.dng && mkdir card && for i in $(seq 60); do ln a.dng card/$i.dng; done").exit_status,
      0);
  for (const std::string signal : {"KILL", "INT"}) {
    // The signal comes as soon as the first output is reported.
    shell(
        "sh -c 'echo $$; exec env --default-signal unclip card -o out --device cpu' | { read pid; grep -qm1 headroom; "
        "kill -" +
        signal + " $pid; cat; }");
    const Names names = outputs_in(scratch_ / "out");
    EXPECT_TRUE(!names.empty() && names.size() < 60) << names.size();
    for (const std::string& name : names) {
      EXPECT_TRUE(name.starts_with('.') || contents_of(scratch_ / "out" / name) == contents_of(scratch_ / "whole.dng"))
          << name;
    }
  }
  EXPECT_EQ(unclip({"card", "-o", "out"}).exit_status, 0);
  EXPECT_CONTAINS(unclip({"card", "-o", "out"}).out, "60 skipped");
}

TEST_F(Batch, SaysWhyAnOutputCannotBeWritten) {
  photograph("a.dng");
  write_file(scratch_ / "out", "a file");
  const Outcome outcome = unclip({"a.dng", "-o", "out"});
  EXPECT_EQ(outcome.exit_status, 1);
  EXPECT_EQ(outcome.err, "unclip: a.dng: cannot write out/a.dng: Not a directory\n");
}

TEST_F(Batch, ReportsInOrderAndWritesWhatSingleRunsDo) {
  const Words names = {"d.dng", "a.dng", "c.dng", "b.dng"};
  int width = 400;
  for (const std::string& name : names) photograph(name, sun_in_orange_sky, {.width = width -= 60});
  Words arguments = names;
  arguments.insert(arguments.end(), {"-o", "out", "--device", "cpu"});
  const auto lines = lines_of(unclip(arguments).out);
  ASSERT_EQ(lines.size(), names.size() + 1);
  for (std::size_t i = 0; i < names.size(); ++i) {
    EXPECT_TRUE(lines[i].starts_with(names[i])) << lines[i];
    ASSERT_EQ(unclip({names[i], "-o", "single.dng", "--overwrite", "--device", "cpu"}).exit_status, 0);
    EXPECT_TRUE(contents_of(scratch_ / "single.dng") == contents_of(scratch_ / "out" / names[i])) << names[i];
  }
}

TEST_F(Usage, WrongUsageGetsOneLineAndStatusTwo) {
  photograph("a.dng");
  photograph("b.dng");
  for (const Words& arguments : {Words{},
                                 {"a.dng"},
                                 {"-o", "out"},
                                 {"a.dng", "-o", "out", "--nonsense"},
                                 {"a.dng", "-o", "out", "--bits", "8"},
                                 {"a.dng", "-o", "out", "--threads", "-1"},
                                 {"a.dng", "-o", "out", "--device", "opencl:first"},
                                 {"a.dng", "-o", "out.NEF"},
                                 {"a.dng", "-o", "out.JPG", "--format", "png"},
                                 {"a.dng", "-o", "out.jpg", "--sidecar", "darktable"},
                                 {"a.dng", "-o", "out", "--exposure", "1"},
                                 {"a.dng", "-o", "out", "--report", "b.dng"},
                                 {"a.dng", "-o", "out", "--memory", "lots"},
                                 {"a.dng", "-o", "out", "--config", "missing.toml"},
                                 {"-o", "out", "--files-from", "missing.txt"},
                                 {"-o", "out", "--files-from", "a.dng"},
                                 {"a.dng", "b.dng", "-o", "out.dng"},
                                 {"a.dng", "-o", "out", "--strength", "4.1"},
                                 {"a.dng", "-o", "out", "--strength", "nan"},
                                 {"a.dng", "-o", "out", "--flat-colour", "-0.1"},
                                 {"a.dng", "-o", "out", "--grain", "much"},
                                 {"a.dng", "-o", "out", "--clip-threshold", "0"},
                                 {"a.dng", "-o", "out", "--clip-levels", "4000,4000"},
                                 {"a.dng", "-o", "out", "--clip-levels", "1,2,3,4"},
                                 {"a.dng", "-o", "out", "--solver", "lu"},
                                 {"bench", "--batch"},
                                 {"compare"},
                                 {"compare", "a.dng", "--device", "cpu"},
                                 {"compare", "a.dng", "--json"},
                                 {"devices", "a.dng"},
                                 {"--json", "devices"}}) {
    const Outcome outcome = unclip(arguments);
    EXPECT_EQ(outcome.exit_status, 2) << testing::PrintToString(arguments);
    EXPECT_EQ(lines_of(outcome.err).size(), 1) << outcome.err;
  }
  EXPECT_EQ(names_in(scratch_.path()), (Names{"a.dng", "b.dng"}));
}

TEST_F(Usage, HelpIsNoError) {
  const Outcome outcome = unclip({"--help"});
  EXPECT_EQ(outcome.exit_status, 0);
  EXPECT_CONTAINS(outcome.out, "Examples");
}

TEST_F(Usage, TheManualAndItsPageNameEveryFlag) {
  const Outcome outcome = shell(
      "for flag in $( (unclip --help; unclip bench --help) | grep -o -e '--[a-z-]*'); do for page in use.md unclip.1; "
      "do "
      "tr -d '\\\\' < '" DOCS "'/$page | grep -q -e $flag && echo found || echo $page lacks $flag >&2; done; done");
  EXPECT_GT(lines_of(outcome.out).size(), 50);
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace unclip
