#include "solver/ordering/minimum_degree.h"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <algorithm>
#include <utility>

#include "solver/ordering/amalgamation.h"

namespace unclip::solver {
namespace {

constexpr double tier_overhead = 1e7;   // flops: what a device could do while it starts a tier's launches
constexpr int few_tiers = 32;           // a tree no deeper is left as it is
constexpr int shortest_piece = 128;     // columns of a chain between two cuts
constexpr int piece_per_boundary = 16;  // likewise, for each row that crosses the cut

std::vector<int> approximate_minimum_degree(const Pattern& pattern) {
  // Eigen takes a column without a diagonal entry for a dense one.
  Eigen::SparseMatrix<signed char> lower(pattern.rows, pattern.rows);
  lower.reserve(std::ssize(pattern.indices) / 2 + pattern.rows);
  for (int column = 0; column < pattern.rows; ++column) {
    lower.startVec(column);
    lower.insertBack(column, column) = 1;
    for (const int row : pattern.row(column)) {
      if (row > column) lower.insertBack(row, column) = 1;
    }
  }
  lower.finalize();
  Eigen::AMDOrdering<int>::PermutationType order;
  Eigen::AMDOrdering<int>()(lower.selfadjointView<Eigen::Lower>(), order);
  return {order.indices().begin(), order.indices().end()};
}

// For each column, the nearest cut at or above it. Chains are cut at intervals, and so is each fork where cut chains
// meet: a piece then touches one cut below and one above, which bounds the fill. The pieces of earlier rounds
// add to the heights, so each round allows one piece more.
std::vector<int> find_cuts(const ColumnTree& tree, int round) {
  std::vector<int> heights(tree.size() + 1), cut_branches(tree.size() + 1), cuts(tree.size() + 1, tree.size());
  for (int column = 0; column < tree.size(); ++column) {
    const int parent = tree.parents[column];
    const int piece = heights[column] / round;
    const bool long_enough = piece >= shortest_piece && piece / piece_per_boundary >= tree.boundaries[column];
    if (long_enough || cut_branches[column] > 1) {
      cuts[column] = column;
    } else {
      heights[parent] = std::max(heights[parent], heights[column] + 1);
    }
    cut_branches[parent] += long_enough || cut_branches[column] > 0;
  }
  for (int column = tree.size() - 1; column >= 0; --column) {
    cuts[column] = std::min(cuts[column], cuts[tree.parents[column]]);
  }
  return cuts;
}

// A step of cyclic reduction: the unknowns that cross a cut go last, which makes the pieces independent.
std::vector<int> postpone_cuts(const Pattern& pattern, const ColumnTree& tree, int round) {
  const std::vector<int> cuts = find_cuts(tree, round), positions = inverse_permutation(tree.order);
  std::vector<int> order = tree.order;
  std::stable_partition(order.begin(), order.end(), [&](int unknown) {
    return std::ranges::all_of(pattern.row(unknown),
                               [&](int neighbour) { return cuts[positions[neighbour]] > positions[unknown]; });
  });
  return order;
}

double cost(const Amalgamation& fronts) { return fronts.work + tier_overhead * fronts.tiers; }

}  // namespace

EliminationTree order_by_minimum_degree(const Pattern& pattern) {
  if (pattern.rows == 0) return {};
  ColumnTree columns = make_column_tree(pattern, approximate_minimum_degree(pattern));
  Amalgamation fronts = amalgamate(columns);
  for (int round = 1; fronts.tiers > few_tiers && tier_overhead * fronts.tiers > fronts.work; ++round) {
    columns = make_column_tree(pattern, postpone_cuts(pattern, columns, round));
    Amalgamation shallower = amalgamate(columns);
    if (shallower.tiers >= fronts.tiers || cost(shallower) >= cost(fronts)) break;
    fronts = std::move(shallower);
  }
  return std::move(fronts.tree);
}

}  // namespace unclip::solver
