// The plan that comes straight from a mask, against the solver's general planner.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "pipeline/field/mask_dissection.h"
#include "pipeline/field/pattern.h"
#include "solver/plan.h"

namespace unclip {

using namespace pipeline;

namespace {

/// Lobes and holes, with single nodes missing as often as `gaps` says.
NodeGrid lobed_grid(int columns, int rows, int gaps, unsigned seed) {
  std::mt19937 random(seed);
  NodeMask mask(columns, rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const double height = std::sin(0.21 * x + 0.1 * y + seed) + std::sin(0.17 * y - 0.08 * x) + std::sin(0.04 * x);
      if (height > -0.4 && static_cast<int>(random() % 100) >= gaps) mask.insert_run(x, x, y);
    }
  }
  return NodeGrid(mask);
}

std::span<const int> rows_of(const Plan& plan, const solver::Front& front) {
  return std::span(plan.rows).subspan(front.first_row, front.rows);
}

/// What the general planner makes of the same order and the same forest.
Plan planned_from_pattern(const Plan& plan, const FieldPattern& pattern) {
  solver::EliminationTree tree = {plan.order};
  for (const solver::Front& front : plan.fronts) tree.nodes.push_back({front.first_pivot, front.pivots, front.parent});
  return make_plan(pattern.view(), std::move(tree), 1);
}

void expect_rows_of_general_plan(const Plan& plan, const Plan& general) {
  for (std::size_t index = 0; index < plan.fronts.size(); ++index) {
    const solver::Front& front = plan.fronts[index];
    const std::span<const int> rows = rows_of(plan, front);
    ASSERT_EQ(front.first_pivot, general.fronts[index].first_pivot);
    ASSERT_EQ(std::ranges::adjacent_find(rows, std::greater_equal()), rows.end());
    ASSERT_TRUE(std::ranges::includes(rows, rows_of(general, general.fronts[index])));
    for (int row = front.pivots; row < front.rows; ++row) {
      ASSERT_GE(front.parent, 0);
      ASSERT_EQ(rows_of(plan, plan.fronts[front.parent])[plan.places[front.first_row + row]], rows[row]);
    }
  }
}

TEST(MaskDissection, GivesEachFrontTheRowsThatThePatternNeedsWhateverTheThreads) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const int components = 1 + static_cast<int>(seed % 2);
    const NodeGrid grid = lobed_grid(31 + static_cast<int>(seed * 3), 20, static_cast<int>(seed * 4), seed);
    const FieldPattern pattern = matrix_pattern(grid, components, 2);
    require_symmetric(pattern.view(), 1);
    const Plan plan = dissect_mask(grid, Regions(grid), components, 1);
    const Plan shared_out = dissect_mask(grid, Regions(grid), components, 3);
    EXPECT_EQ(plan.order, shared_out.order);
    EXPECT_EQ(plan.rows, shared_out.rows);
    ASSERT_EQ(std::set(plan.order.begin(), plan.order.end()).size(), pattern.columns);
    expect_rows_of_general_plan(plan, planned_from_pattern(plan, pattern));
  }
}

TEST(LargeMaskDissection, CostsLittleMoreThanTheGeneralOne) {
  const NodeGrid grid = lobed_grid(200, 150, 2, 1);
  for (const int components : {1, 2}) {
    const FieldPattern pattern = matrix_pattern(grid, components, 2);
    std::vector<Point> points;
    for (const auto [x, y] : grid.nodes()) points.insert(points.end(), components, {x, y});
    EXPECT_LT(dissect_mask(grid, Regions(grid), components, 2).flops(),
              1.2 * make_plan(pattern.view(), points, 2).flops());
  }
}

}  // namespace
}  // namespace unclip
