// Which device takes a frame, and what happens when it fails.
#include <dlfcn.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "files/raw/difference.h"
#include "files/raw/read_raw.h"
#include "tests/apps/cli/program.h"

namespace unclip {

using namespace files;

namespace {

class LargeAuto : public ProgramTest {
 protected:
  /// On a machine whose CPU is slow, and whose GPU is as faulty_library.cpp describes.
  Outcome rebuild(int files, const std::string& gpu) const {
    for (int i = 0; i < files; ++i) photograph("card/" + std::to_string(i) + ".dng");
    return unclip({"card", "-o", "out", "--threads", "1"}, {"GPU=" + gpu}, FAULTY_UNCLIP);
  }
};

TEST_F(LargeAuto, BeginsOnTheCpuAndMovesToTheGpu) {
  const Outcome outcome = rebuild(6, "sound");
  EXPECT_EQ(outcome.err, "");
  const auto lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), 6 + 1);
  EXPECT_TRUE(lines.front().ends_with(" on cpu")) << lines.front();
  EXPECT_TRUE(lines[5].ends_with(" on opencl:7")) << lines[5];
}

TEST_F(LargeAuto, SaysOnceThatTheGpuFailsAndGoesOn) {
  const Outcome outcome = rebuild(5, "broken");
  EXPECT_EQ(outcome.exit_status, 0);
  EXPECT_EQ(lines_of(outcome.err).size(), 1);
  EXPECT_CONTAINS(outcome.err, "the GPU did not start");
  EXPECT_EQ(outputs_in(scratch_ / "out").size(), 5);
}

TEST_F(LargeAuto, LeavesTheGpuAloneForOneFile) { EXPECT_EQ(rebuild(1, "fatal").exit_status, 0); }

using LargeSmallDevice = ProgramTest;

TEST_F(LargeSmallDevice, WithGroupsOf128DoesTheWork) {
  photograph("a.dng");
  const Outcome outcome = unclip({"compare", "a.dng"}, {"POCL_MAX_WORK_GROUP_SIZE=128"});
  EXPECT_EQ(outcome.exit_status, 0) << outcome.out << outcome.err;
}

class LargeDeviceErrors : public ProgramTest {
 protected:
  /// With the loader that faulty_loader.cpp describes.
  Outcome rebuild(const std::string& input, const std::string& faults) const {
    Dl_info loader{};
    dladdr(dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), "clFinish"), &loader);
    return unclip({input, "-o", "out", "--device", "opencl", "--json", "--overwrite"},
                  {"LD_LIBRARY_PATH=" FAULTY_LOADER_FOLDER, std::string("LOADER=") + loader.dli_fname, faults});
  }

  void expect_right(const std::string& name) const {
    const Mosaic found = subtract_black(read_raw(scratch_ / "out" / name));
    EXPECT_EQ(measure_difference(subtract_black(read_raw(scratch_ / "right.dng")), found).beyond_tolerance, 0) << name;
  }

  void SetUp() override {
    photograph("a.dng", sun_in_orange_sky, {.width = 48, .height = 36});
    ASSERT_EQ(unclip({"a.dng", "-o", "right.dng", "--device", "cpu"}).exit_status, 0);
  }
};

TEST_F(LargeDeviceErrors, AtEachCallOfAFrameSendThatFrameToTheCpu) {
  constexpr int frames = 900;  // more than a frame has calls
  std::filesystem::create_directory(scratch_ / "card");
  for (int i = 0; i < frames; ++i)
    std::filesystem::create_hard_link(scratch_ / "a.dng", scratch_ / fmt::format("card/{:03}.dng", i));
  const Outcome outcome = rebuild("card", "FAIL_IN_TURN=1");
  ASSERT_EQ(outcome.exit_status, 0) << outcome.err;

  std::size_t redone = 0, went_through = 0;
  for (const std::string& line : lines_of(outcome.out)) {
    const auto report = nlohmann::json::parse(line);
    const bool is_redone = report["warnings"].dump().find("redone on the CPU") != std::string::npos;
    EXPECT_EQ(report["device"] == "cpu", is_redone) << line;
    ++(is_redone ? redone : went_through);
    expect_right(std::filesystem::path(report["input"].get<std::string>()).filename());
  }
  EXPECT_EQ(redone, lines_of(outcome.err).size());  // the loader tells of each failure there
  EXPECT_GT(redone, 100);
  EXPECT_GT(went_through, 0);
}

TEST_F(LargeDeviceErrors, AtEachCallThatStartsTheDeviceDoLikewise) {
  for (int call = 1; call <= 32; ++call) {
    const Outcome outcome = rebuild("a.dng", "FAIL_AT=" + std::to_string(call));
    SCOPED_TRACE(outcome.err);
    if (outcome.err.starts_with("clGetPlatformIDs") || outcome.err.starts_with("clGetDeviceIDs")) {
      EXPECT_CONTAINS(outcome.err, "no OpenCL device");  // which is how OpenCL says that there is none
      continue;
    }
    ASSERT_EQ(outcome.exit_status, 0);
    EXPECT_CONTAINS(outcome.out, "\"device\":\"cpu\"");
    EXPECT_CONTAINS(outcome.err + outcome.out, "CPU");
    expect_right("a.dng");
  }
}

}  // namespace
}  // namespace unclip
