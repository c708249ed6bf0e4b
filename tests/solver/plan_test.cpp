#include "solver/plan.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "solver/cholesky.h"
#include "tests/support/devices.h"
#include "tests/support/matrices.h"

namespace unclip::testing {

using namespace solver;

namespace {

Plan plan_of(const System& system, int threads = 2) {
  return make_plan(system.matrix.pattern(), system.points, threads);
}

TEST(Plan, OrdersEveryUnknownOnce) {
  const Plan plan = plan_of(ragged(60, Stencil::bilaplacian, 1));
  std::vector<int> all(plan.order.size());
  std::iota(all.begin(), all.end(), 0);
  EXPECT_TRUE(std::ranges::is_permutation(plan.order, all));
}

TEST(Plan, PutsChildrenInTheTierBeforeTheirParent) {
  const Plan plan = plan_of(ragged(90, Stencil::laplacian, 2));
  ASSERT_GT(plan.tiers(), 4);
  for (int tier = 0; tier < plan.tiers(); ++tier) {
    for (int index = plan.tier_starts[tier]; index < plan.tier_starts[tier + 1]; ++index) {
      const int parent = plan.fronts[index].parent;
      ASSERT_EQ(parent < 0, tier == plan.tiers() - 1);
      if (parent < 0) continue;
      EXPECT_GE(parent, plan.tier_starts[tier + 1]);
      EXPECT_LT(parent, plan.tier_starts[tier + 2]);
    }
  }
}

TEST(Plan, IsNoDeeperForManyRegionsThanForOne) {
  EXPECT_EQ(plan_of(discs(200, 7, Stencil::bilaplacian)).tiers(), plan_of(discs(1, 7, Stencil::bilaplacian)).tiers());
}

TEST(LargePlan, DoesNotDependOnTheThreads) {
  const System system = ragged(300, Stencil::bilaplacian, 3);
  const Plan alone = plan_of(system, 1), together = plan_of(system, 7);
  EXPECT_EQ(alone.order, together.order);
  EXPECT_EQ(alone.rows, together.rows);
  EXPECT_EQ(alone.entry_rows, together.entry_rows);
}

// George's dissection of an n x n grid takes 829/84 n^3 multiplications, which is twice as many flops.
TEST(LargePlan, CostsAboutWhatTheClassicalDissectionDoes) {
  constexpr int side = 255;
  const Plan plan = plan_of(grid_system(side, side, Stencil::laplacian, [](int, int) { return true; }));
  EXPECT_LT(plan.flops(), 1.15 * 2 * 829 / 84 * side * side * side);
}

TEST(Plan, IsCorrectForPointsThatMeanNothing) {
  for (const unsigned spread : {1U, 3U, 1000U, 1U << 27}) {
    System system = random_graph(150, 200, spread);
    std::mt19937 random(spread);
    for (int i = 0; i < system.matrix.rows; ++i) {
      system.points.push_back({static_cast<int>(random() % spread), -static_cast<int>(random() % spread)});
    }
    const std::vector<double> truth = random_vector(system.matrix.rows, 4);
    std::vector<double> x = multiply(system.matrix, truth);
    Cholesky<double> cholesky(shared_device<OnCpu>(), std::make_shared<Plan>(plan_of(system)));
    cholesky.factor(system.matrix.values);
    cholesky.solve(x);
    EXPECT_LT(largest_difference(x, truth), 1e-12) << "spread " << spread;
  }
}

TEST(Plan, RefusesOneTriangleAlone) {
  const System lower = {{2, 2, {0, 1, 3}, {0, 0, 1}, {2, 1, 2}}, {{0, 0}, {1, 0}}};
  EXPECT_THROW(plan_of(lower), std::invalid_argument);
}

}  // namespace
}  // namespace unclip::testing
