// The plan that comes straight from a mask, against the solver's general planner.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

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

/// For each unknown, the node of the tree that eliminates it.
std::vector<int> owners_in(const solver::EliminationTree& tree) {
  std::vector<int> owners(tree.order.size(), -1);
  for (int node = 0; node < std::ssize(tree.nodes); ++node) {
    for (int i = 0; i < tree.nodes[node].count; ++i) owners.at(tree.order[tree.nodes[node].first + i]) = node;
  }
  return owners;
}

TEST(MaskDissection, NoEntryJoinsTwoBranchesWhateverTheThreads) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const int components = 1 + static_cast<int>(seed % 2);
    const NodeGrid grid = lobed_grid(31 + static_cast<int>(seed * 3), 20, static_cast<int>(seed * 4), seed);
    const FieldPattern pattern = matrix_pattern(grid, components, 2);
    require_symmetric(pattern.view(), 1);
    const solver::EliminationTree tree = dissect_mask(grid, Regions(grid), components, 1);
    EXPECT_EQ(tree.order, dissect_mask(grid, Regions(grid), components, 3).order);
    const std::vector<int> owners = owners_in(tree);
    ASSERT_EQ(std::ranges::count(owners, -1), 0);
    for (int unknown = 0; unknown < pattern.columns; ++unknown) {
      for (const int other : pattern.view().row(unknown)) {
        int node = std::min(owners[unknown], owners[other]);
        const int later = std::max(owners[unknown], owners[other]);
        while (node >= 0 && node < later) node = tree.nodes[node].parent;
        ASSERT_EQ(node, later) << seed;
      }
    }
  }
}

TEST(LargeMaskDissection, CostsLittleMoreThanTheGeneralOne) {
  const NodeGrid grid = lobed_grid(200, 150, 2, 1);
  for (const int components : {1, 2}) {
    const FieldPattern pattern = matrix_pattern(grid, components, 2);
    std::vector<Point> points;
    for (const auto [x, y] : grid.nodes) points.insert(points.end(), components, {x, y});
    EXPECT_LT(make_plan(pattern.view(), dissect_mask(grid, Regions(grid), components, 2), 2).flops(),
              1.2 * make_plan(pattern.view(), points, 2).flops());
  }
}

}  // namespace
}  // namespace unclip
