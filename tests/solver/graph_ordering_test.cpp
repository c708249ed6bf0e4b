// Plans for unknowns that have no coordinates.

#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "solver/cholesky.h"
#include "solver/ordering/column_tree.h"
#include "solver/ordering/minimum_degree.h"
#include "tests/support/devices.h"
#include "tests/support/matrices.h"

namespace unclip::testing {

using namespace solver;

namespace {

Plan by_minimum_degree(const System& system) {
  return make_plan(system.matrix.pattern(), order_by_minimum_degree(system.matrix.pattern()), 2);
}

Plan by_landmarks(const System& system) {
  return make_plan(system.matrix.pattern(), dissect(system.matrix.pattern(), 2), 2);
}

Plan by_choice(const System& system) { return make_plan(system.matrix.pattern(), 2); }

// The plan, once a known solution has shown it to be correct.
Plan checked_plan(const System& system, Plan (*planner)(const System&) = by_minimum_degree) {
  const std::vector<double> truth = random_vector(system.matrix.rows, 1);
  std::vector<double> x = multiply(system.matrix, truth);
  Cholesky<double> cholesky(shared_device<OnCpu>(), std::make_shared<Plan>(planner(system)));
  cholesky.factor(system.matrix.values);
  cholesky.solve(x);
  EXPECT_LT(largest_difference(x, truth), 1e-9);
  return cholesky.plan();
}

System strip(int length, int width) {
  return grid_system(length, width, Stencil::laplacian, [](int, int) { return true; });
}

TEST(ColumnTree, AgreesWithEliminationByHand) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const System system = random_graph(40, 5 * static_cast<int>(seed), seed);
    std::vector<int> natural(40);
    std::iota(natural.begin(), natural.end(), 0);
    const ColumnTree tree = make_column_tree(system.matrix.pattern(), natural);
    const std::vector<int> positions = inverse_permutation(tree.order);

    std::vector<std::set<int>> below(41);
    for (int column = 0; column < 40; ++column) {
      std::set<int>& rows = below[column];
      for (const int neighbour : system.matrix.pattern().row(tree.order[column])) rows.insert(positions[neighbour]);
      rows.erase(rows.begin(), rows.upper_bound(column));
      ASSERT_EQ(tree.boundaries[column], std::ssize(rows)) << "seed " << seed;
      ASSERT_EQ(tree.parents[column], rows.empty() ? 40 : *rows.begin()) << "seed " << seed;
      below[tree.parents[column]].insert(rows.begin(), rows.end());
    }
  }
}

TEST(GraphOrdering, SuitsGraphsFromEmptyToDense) {
  for (const int unknowns : {1, 2, 3, 33, 200}) {
    for (const int edges : {0, unknowns / 2, 2 * unknowns, 20 * unknowns}) {
      for (const auto planner : {by_minimum_degree, by_landmarks, by_choice}) {
        EXPECT_EQ(checked_plan(random_graph(unknowns, edges, edges), planner).unknowns(), unknowns);
      }
    }
  }
}

TEST(MinimumDegree, FillsTilesWithTheLeavesOfAStarAndWithLoneUnknowns) {
  EXPECT_LE(checked_plan(tree_graph(3200, [](int) { return 0; })).fronts.size(), 110);
  EXPECT_LE(checked_plan(random_graph(3200, 0, 1)).fronts.size(), 110);
}

TEST(MinimumDegree, MakesAChainShallow) {
  EXPECT_LE(checked_plan(tree_graph(10000, [](int i) { return i - 1; })).tiers(), 32);
}

TEST(LargeMinimumDegree, MakesABandShallow) { EXPECT_LE(checked_plan(strip(20000, 4)).tiers(), 32); }

TEST(LargeMinimumDegree, DoesNotJoinTheLegsOfASpider) {
  constexpr int legs = 100, length = 2000;
  const Plan plan = checked_plan(tree_graph(legs * length, [](int i) { return i % length == 1 ? 0 : i - 1; }));
  EXPECT_LE(plan.tiers(), 32);
  for (const Front& front : plan.fronts) ASSERT_LT(front.rows, legs);
}

TEST(LargeMinimumDegree, CostsAboutWhatDissectionDoesOnARaggedGrid) {
  const System system = ragged(200, Stencil::bilaplacian, 1);
  EXPECT_LT(checked_plan(system).flops(), 1.5 * make_plan(system.matrix.pattern(), system.points, 2).flops());
}

TEST(LargeGraphOrdering, CostsNoMoreThanCoordinatesDoOnADisc) {
  for (const Stencil stencil : {Stencil::laplacian, Stencil::bilaplacian}) {
    const System disc = discs(1, 80, stencil);
    EXPECT_LT(checked_plan(disc, by_choice).flops(), 1.1 * make_plan(disc.matrix.pattern(), disc.points, 2).flops());
  }
}

TEST(LargeGraphOrdering, HalvesTheWorkOfMinimumDegreeOnACube) {
  const System system = cube(26);
  EXPECT_LT(checked_plan(system, by_choice).flops(), by_minimum_degree(system).flops() / 2);
}

TEST(LargeGraphOrdering, TakesMinimumDegreeForWhatIsNoMesh) {
  const System star = tree_graph(3200, [](int) { return 0; }), network = random_graph(5000, 4000, 1);
  const System spider = tree_graph(20000, [](int i) { return i % 200 == 1 ? 0 : i - 1; });
  for (const System& system : {star, network, spider}) {
    EXPECT_EQ(checked_plan(system, by_choice).order, by_minimum_degree(system).order);
  }
}

TEST(LargeGraphOrdering, MakesABandShallow) { EXPECT_LE(checked_plan(strip(20000, 4), by_choice).tiers(), 16); }

TEST(LargeGraphOrdering, DoesNotDependOnTheThreads) {
  const System system = ragged(300, Stencil::bilaplacian, 3);
  EXPECT_EQ(dissect(system.matrix.pattern(), 1).order, dissect(system.matrix.pattern(), 7).order);
}

}  // namespace
}  // namespace unclip::testing
