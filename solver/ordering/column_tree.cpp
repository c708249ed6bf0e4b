#include "solver/ordering/column_tree.h"

#include <numeric>
#include <utility>

namespace unclip::solver {
namespace {

// Liu's algorithm: a column becomes the parent of the roots so far of its earlier neighbours.
std::vector<int> find_parents(const Pattern& pattern, std::span<const int> order) {
  const int size = pattern.rows;
  const std::vector<int> positions = inverse_permutation(order);
  std::vector<int> parents(size, size), ancestors(size, size);
  for (int column = 0; column < size; ++column) {
    for (const int neighbour : pattern.row(order[column])) {
      for (int node = positions[neighbour]; node < column; node = std::exchange(ancestors[node], column)) {
        if (ancestors[node] == size) parents[node] = column;
      }
    }
  }
  return parents;
}

// The new position of each column, and of the end: a subtree becomes a run that ends in its root.
std::vector<int> postorder(const std::vector<int>& parents) {
  const int size = static_cast<int>(parents.size());
  std::vector<int> subtree(size + 1, 1), positions(size + 1, size), free_end(size + 1, size);
  for (int column = 0; column < size; ++column) subtree[parents[column]] += subtree[column];
  for (int column = size - 1; column >= 0; --column) {
    positions[column] = free_end[column] = free_end[parents[column]] - 1;
    free_end[parents[column]] -= subtree[column];
  }
  return positions;
}

// Row i of L covers the paths from its earlier neighbours up to i. Put +1 on each neighbour and -1 where its path joins
// that of the one before, or ends: then the sum over a subtree counts the rows that leave it (Gilbert, Ng and Peyton).
std::vector<int> count_boundaries(const Pattern& pattern, const ColumnTree& tree) {
  const std::vector<int> positions = inverse_permutation(tree.order);
  std::vector<int> counts(tree.size() + 1), latest_neighbour(tree.size()), ancestors(tree.size());
  std::iota(latest_neighbour.begin(), latest_neighbour.end(), 0);
  std::iota(ancestors.begin(), ancestors.end(), 0);
  const auto unfinished_ancestor = [&](int node) {
    while (ancestors[node] != node) node = ancestors[node] = ancestors[ancestors[node]];
    return node;
  };
  for (int column = 0; column < tree.size(); ++column) {
    for (const int neighbour : pattern.row(tree.order[column])) {
      const int row = positions[neighbour];
      if (row <= column) continue;
      ++counts[column];
      --counts[unfinished_ancestor(std::exchange(latest_neighbour[row], column))];
    }
    ancestors[column] = tree.parents[column];
    counts[tree.parents[column]] += counts[column];
  }
  counts.pop_back();
  return counts;
}

}  // namespace

std::vector<int> inverse_permutation(std::span<const int> order) {
  std::vector<int> positions(order.size());
  for (int position = 0; position < std::ssize(order); ++position) positions[order[position]] = position;
  return positions;
}

ColumnTree make_column_tree(const Pattern& pattern, std::span<const int> order) {
  const std::vector<int> parents = find_parents(pattern, order), moved = postorder(parents);
  ColumnTree tree = {std::vector<int>(order.size()), std::vector<int>(order.size()), {}};
  for (int column = 0; column < tree.size(); ++column) {
    tree.order[moved[column]] = order[column];
    tree.parents[moved[column]] = moved[parents[column]];
  }
  tree.boundaries = count_boundaries(pattern, tree);
  return tree;
}

}  // namespace unclip::solver
