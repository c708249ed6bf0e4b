// What an editor relies on: progress, cancelling, a memory estimate, the number of the algorithm, and threads.
#include <gtest/gtest.h>

#include <algorithm>
#include <future>
#include <random>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

struct Listener {
  std::size_t patience = SIZE_MAX;  // calls before it cancels
  std::vector<double> heard;

  unclip_analysis_options options() {
    const auto hear = [](void* user, double done) -> std::int32_t {
      auto& self = *static_cast<Listener*>(user);
      self.heard.push_back(done);
      return self.heard.size() > self.patience;
    };
    return {.size = sizeof(unclip_analysis_options), .progress = hear, .progress_user = this};
  }
};

TEST(Progress, RisesToOneAndEndsWithTheAnalysis) {
  const Shot shot = shoot_glow();
  Listener listener;
  const Analysed analysis(shot, cpu(), listener.options());
  const std::vector<double> heard = listener.heard;
  EXPECT_TRUE(same_bits(analysis.render(), rebuild(shot)));
  EXPECT_EQ(listener.heard, heard);
  ASSERT_GT(heard.size(), 20);
  EXPECT_TRUE(std::ranges::is_sorted(heard));
  EXPECT_LT(heard.front(), 0.2);
  EXPECT_EQ(std::ranges::count(heard, 1), 1);
  EXPECT_EQ(heard.back(), 1);
}

void expect_each_call_to_cancel(const char* name) {
  const Shot shot = shoot_glow();
  const unclip_view frame = shot.view(shot.readings);
  const DeviceHandle device = open_device({name});
  Listener patient;
  const std::vector<float> expected = Analysed(shot, device.get(), patient.options()).render();
  const std::size_t peak = Analysed(shot, device.get()).report().peak_device_bytes;
  for (std::size_t patience = 0; patience < patient.heard.size(); ++patience) {
    Listener listener = {patience};
    const unclip_analysis_options options = listener.options();
    unclip_analysis* analysis = nullptr;
    ASSERT_EQ(unclip_analyse(device.get(), &shot.sensor, &frame, &options, &analysis), UNCLIP_CANCELLED);
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "cancelled", unclip_error_message());
    EXPECT_EQ(analysis, nullptr);
    EXPECT_EQ(listener.heard.size(), patience + 1);
  }
  const Analysed afterwards(shot, device.get());
  EXPECT_EQ(afterwards.report().peak_device_bytes, peak) << "a cancelled run has kept a buffer";
  EXPECT_TRUE(same_bits(afterwards.render(), expected));
}

TEST(Progress, CancelsAtAnyCall) { expect_each_call_to_cancel("cpu"); }
TEST(LargeProgress, CancelsAtAnyCallOnOpenCl) { expect_each_call_to_cancel("opencl"); }

// The masks that take the most memory.
std::vector<Shot> shoot_hard_masks() {
  constexpr Camera camera = {.width = 504, .height = 504};
  std::mt19937 random(1);
  const auto pane = [](float x, float y) {
    return (x > 12 && x < 492 && y > 12 && y < 492 ? 9.0F : 0.3F) * Light{1, 1, 1};
  };
  const auto salt = [&](float, float) { return (random() % 3 ? 0.3F : 9.0F) * Light{1, 1, 1}; };
  return {shoot(camera, pane), shoot(camera, salt)};
}

TEST(LargeEstimate, IsABudgetThatTheHardestFramesKeepAndComeNear) {
  const std::vector<Shot> shots = shoot_hard_masks();
  const unclip_view shape = {.size = sizeof shape, .width = 504, .height = 504};
  for (const auto& [name, solver] : {std::pair{"cpu", UNCLIP_SOLVER_CHOLESKY},
                                     {"cpu", UNCLIP_SOLVER_QR},
                                     {"cpu", UNCLIP_SOLVER_PCG},
                                     {"opencl", UNCLIP_SOLVER_CHOLESKY}}) {
    unclip_analysis_options options = {.size = sizeof options, .solver = solver};
    auto estimate = blank<unclip_estimate>();
    ASSERT_EQ(unclip_estimate_memory(open_device({name}).get(), &shape, &options, &estimate), UNCLIP_OK);
    const DeviceHandle device = open_device({.name = name, .memory_bytes = estimate.device_bytes});
    options.host_memory_bytes = estimate.host_bytes;
    std::uint64_t peak = 0;
    for (const Shot& shot : shots) {
      const Analysed analysis(shot, device.get(), options);
      EXPECT_NE(analysis.render(), shot.readings);
      EXPECT_PRED_FORMAT2(::testing::IsNotSubstring, "stages", analysis.report().solver);
      peak = std::max(peak, analysis.report().peak_device_bytes);
    }
    EXPECT_GT(2 * peak, estimate.device_bytes) << name << ", solver " << solver;
  }
}

TEST(Estimate, HoldsForTinyAndThinFrames) {
  for (const auto& [width, height] : {std::pair{1, 1}, {2000, 2}, {2, 2000}, {33, 33}}) {
    const Shot shot = shoot({.width = width, .height = height}, [](float, float) { return Light{9, 9, 9}; });
    const unclip_view frame = shot.view(shot.readings);
    auto estimate = blank<unclip_estimate>();
    ASSERT_EQ(unclip_estimate_memory(cpu(), &frame, nullptr, &estimate), UNCLIP_OK);
    const DeviceHandle device = open_device({.memory_bytes = estimate.device_bytes});
    EXPECT_STREQ(Analysed(shot, device.get(),
                          {.size = sizeof(unclip_analysis_options), .host_memory_bytes = estimate.host_bytes})
                     .report()
                     .solver,
                 "cholesky");
  }
}

// When the figures change, so have the results, and UNCLIP_ALGORITHM has to rise.
TEST(Algorithm, AnEarlierOneGetsTodaysResultAndNumber) {
  const Shot shot = shoot_glow({.noise = 0});
  const Analysed analysis(shot, cpu(), {.size = sizeof(unclip_analysis_options), .algorithm = 1});
  const std::vector<float> result =
      analysis.render({.size = sizeof(unclip_render_options), .extra_strength = 0.2F, .flat_colour = 0.1F});
  std::vector<float> diagonal(8);
  for (int i = 0; i < 8; ++i) diagonal[i] = result[shot.at(48 + 3 * i, 32 + i / 2)];
  EXPECT_LT(
      tolerances_apart({1.68549F, 3.28629F, 3.22981F, 1.66932F, 1.53281F, 2.85058F, 2.65667F, 0.994105F}, diagonal), 1);
  EXPECT_EQ(analysis.report().algorithm, 3);
}

// CI runs this suite under ThreadSanitizer too.
TEST(Threads, WithTheirOwnHandlesOrOneDeviceGetTheSameBits) {
  const Shot shot = shoot_glow({.width = 320, .height = 200});
  const std::vector<float> expected = rebuild(shot);
  const auto work = [&](bool shares) {
    Listener listener;
    const DeviceHandle own = open_device({.threads = 2});
    return Analysed(shot, shares ? cpu() : own.get(), listener.options()).render();
  };
  std::vector<std::future<std::vector<float>>> results;
  for (const bool shares : {false, false, true, true}) results.push_back(std::async(std::launch::async, work, shares));
  for (auto& result : results) EXPECT_TRUE(same_bits(result.get(), expected));
}

TEST(Threads, KeepTheirOwnMessages) {
  ASSERT_NE(unclip_device_open(nullptr, nullptr), UNCLIP_OK);
  std::async(std::launch::async, [] { return unclip_analysis_report(nullptr, nullptr); }).wait();
  EXPECT_STREQ(unclip_error_message(), "device is NULL");
}

}  // namespace
}  // namespace unclip::testing
