// Every device and every route gives the same picture.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

unclip_analysis_options forcing(unclip_solver solver) {
  auto options = blank<unclip_analysis_options>();
  options.solver = solver;
  return options;
}

Shot shoot_lamps(int across, int down) {
  return shoot({.width = 640, .height = 480}, [=](float x, float y) {
    const bool lit = x < 80.0F * static_cast<float>(across) && y < 80.0F * static_cast<float>(down);
    return (0.1F + (lit ? 6 * bell(std::fmod(x, 80.0F) - 40, std::fmod(y, 80.0F) - 40, 8) : 0)) * Light{1, 1, 1};
  });
}

Shot shoot_ragged(Filter filter) {
  return shoot({.width = 402, .height = 300, .filter = filter}, [](float x, float y) {
    const float leaves =
        edge(9 * (std::sin(0.11F * x + 0.05F * y) + std::sin(0.13F * y - 0.04F * x) + std::sin(0.02F * x) - 0.7F));
    return mix((0.7F + x / 100) * Light{0.8F, 1, 1.3F}, {0.05F, 0.1F, 0.02F}, leaves);
  });
}

// Its core is 110 nodes deep, and too large for the finest grid.
Shot shoot_deep_dome() {
  return shoot({.width = 1000, .height = 1000}, [](float x, float y) {
    return 8 * bell(x - 500, y - 500, 390) * Light{1, 1, 1};
  });
}

TEST(BackEnds, AgreeOnASmallFrame) {
  const Shot shot = shoot_glow({.width = 70, .height = 45, .filter = Filter::xtrans});
  auto options = blank<unclip_render_options>();
  options.grain = options.flat_colour = 0.5F;
  EXPECT_LT(tolerances_apart(Analysed(shot).render(options), Analysed(shot, opencl()).render(options)), 1);
}

TEST(BackEnds, AgreeWithoutDoubleOnASmallFrame) {
  const Shot shot = shoot_glow({.width = 40, .height = 28});
  const Analysed analysis(shot, open_device({.name = "opencl", .hide_double = true}).get());
  EXPECT_STREQ(analysis.report().solver, "cholesky");
  EXPECT_LT(tolerances_apart(rebuild(shot), analysis.render()), 1);
}

TEST(LargeBackEnds, AgreeOnRaggedHolesAndOpenClRepeatsItself) {
  for (const Filter filter : {Filter::bayer, Filter::xtrans}) {
    const Shot shot = shoot_ragged(filter);
    const std::vector<float> first = rebuild(shot, opencl());
    EXPECT_LT(tolerances_apart(rebuild(shot), first), 1);
    EXPECT_TRUE(same_bits(first, rebuild(shot, opencl())));
  }
}

TEST(LargeBackEnds, GiveTheSameBitsForAnyNumberOfThreads) {
  const Shot shot = shoot_ragged(Filter::bayer);
  const std::vector<float> alone = rebuild(shot, open_device({.threads = 1}).get());
  for (const int threads : {2, 5, 9})
    EXPECT_TRUE(same_bits(alone, rebuild(shot, open_device({.threads = threads}).get())));
}

TEST(LargeTraffic, LaunchesDoNotGrowWithTheRegions) {
  const Shot one = shoot_lamps(1, 1), many = shoot_lamps(8, 6);
  const Analysed single(one, opencl()), all(many, opencl());
  ASSERT_GT(all.report().dome_unknowns, 40 * single.report().dome_unknowns);
  EXPECT_LE(all.report().launches, single.report().launches);
}

TEST(LargeTraffic, OnlyMasksAndCountsLeaveTheDevice) {
  // Two bits for 16 photosites, three counts for every fourth row, and the survey's histograms.
  constexpr int masks = 2 * 640 * 480 / 16 / 8, counts = 3 * 4 * 480 / 4, histograms = 10'200;
  for (const Shot& shot : {shoot_lamps(1, 1), shoot_lamps(8, 6)}) {
    EXPECT_LE(Analysed(shot, opencl()).report().downloaded_bytes, masks + counts + histograms);
  }
}

TEST(Traffic, AnUnclippedFrameTakesOneLaunchOnOpenCl) {
  const Shot shot = shoot({}, [](float, float) { return Light{0.5F, 0.5F, 0.5F}; });
  const Analysed analysis(shot, opencl());
  EXPECT_EQ(analysis.report().launches, 1);
  EXPECT_STREQ(analysis.report().solver, "none");
  EXPECT_TRUE(same_bits(analysis.render(), shot.readings));
}

TEST(LargeRoutes, AllGiveTheSamePicture) {
  const Shot shot = shoot_ragged(Filter::xtrans);
  const std::vector<float> expected = rebuild(shot);
  for (const DeviceChoice choice : {DeviceChoice{"cpu"}, {"cpu", 0, true}, {"opencl"}, {"opencl", 0, true}}) {
    const DeviceHandle device = open_device(choice);
    for (const auto& [solver, name] :
         {std::pair{UNCLIP_SOLVER_CHOLESKY, "cholesky"}, {UNCLIP_SOLVER_QR, "qr"}, {UNCLIP_SOLVER_PCG, "pcg"}}) {
      SCOPED_TRACE(std::string(name) + " on " + choice.name + (choice.hide_double ? " without double" : ""));
      const Analysed analysis(shot, device.get(), forcing(solver));
      EXPECT_STREQ(analysis.report().solver, name);
      EXPECT_LT(tolerances_apart(expected, analysis.render()), 1);
    }
  }
}

TEST(LargeRoutes, AreRightOnADeepDomeWithoutDouble) {
  const Shot shot = shoot_deep_dome();
  const Analysed analysis(shot, open_device({.hide_double = true}).get());
  EXPECT_LT(tolerances_apart(rebuild(shot), analysis.render()), 1);
}

// Shrinks the budget until the frame is refused, and gives the routes that were taken on the way.
std::string routes_under_shrinking_budgets(const char* device) {
  const Shot shot = shoot_glow({.width = 384, .height = 256});
  const Analysed free(shot, open_device({device}).get());
  std::string routes;
  for (std::size_t budget = 2 * free.report().peak_device_bytes;; budget = budget * 3 / 4) {
    try {
      const Analysed tight(shot, open_device({.name = device, .memory_bytes = budget}).get());
      EXPECT_LE(tight.report().peak_device_bytes, budget);
      EXPECT_LT(tolerances_apart(free.render(), tight.render()), 1);
      routes += std::string(tight.report().solver) + "; ";
    } catch (const std::runtime_error& error) {
      EXPECT_PRED_FORMAT2(::testing::IsSubstring, "memory", error.what());
      return routes;
    }
  }
}

TEST(LargeRoutes, TurnToStagesWhenADeviceIsShortOfMemory) {
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "cholesky in stages", routes_under_shrinking_budgets("opencl"));
}

TEST(LargeRoutes, TurnToConjugateGradientsWhenStagesFreeNothing) {
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "pcg", routes_under_shrinking_budgets("cpu"));
}

TEST(LargeRoutes, KeepToABudgetOnTheHost) {
  const Shot shot = shoot_glow({.width = 384, .height = 256});
  const DeviceHandle device = open_device({"cpu"});
  auto options = blank<unclip_analysis_options>();
  const std::size_t buffers = Analysed(shot, device.get()).report().peak_device_bytes;
  options.host_memory_bytes = 2 * buffers;
  EXPECT_TRUE(same_bits(Analysed(shot, device.get(), options).render(), rebuild(shot)));
  options.host_memory_bytes = buffers / 4;
  for (unclip_device* tight : {device.get(), opencl()}) {
    EXPECT_THROW(Analysed(shot, tight, options), std::runtime_error);
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "memory", unclip_error_message());
    EXPECT_STREQ(Analysed(shot, tight).report().solver, "cholesky");
  }
}

}  // namespace
}  // namespace unclip::testing
