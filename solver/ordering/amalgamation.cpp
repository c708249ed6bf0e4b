#include "solver/ordering/amalgamation.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "kernels/solver/types.h"

namespace unclip::solver {
namespace {

constexpr double tile_overhead = 8000;  // flops: clearing, gathering and storing a tile
constexpr double child_overhead = 100;  // flops: one tile looks at one child of its front

struct Shape {
  int pivots, boundary;

  double tiles() const {
    const double strips = strips_in(pivots) + strips_in(boundary);
    return strips * (strips + 1) / 2;
  }
  double work() const {
    const double rows = pivots + boundary, rest = boundary;
    return (rows * rows * rows - rest * rest * rest) / 3 + tile_overhead * tiles();
  }
};

// A front goes by the name of its last column. The roots are children of one more, which has no rows.
class Merger {
 public:
  explicit Merger(const ColumnTree& columns) : columns_(columns), size_(columns.size()), fronts_(size_ + 1) {
    for (const int boundary : columns.boundaries) shapes_.push_back({1, boundary});
    shapes_.push_back({0, 0});
    std::iota(fronts_.begin(), fronts_.end(), 0);
    merge_chains();
    merge_children();
    merge_siblings();
  }

  Amalgamation result() const {
    Amalgamation result = {{HostArray<int>(size_), {}}};
    HostVector<EliminationTree::Node>& nodes = result.tree.nodes;
    HostVector<int> node_of(size_ + 1, -1), next_pivot, heights(size_ + 1);
    for (int front = 0, placed = 0; front < size_; ++front) {
      if (fronts_[front] != front) continue;
      node_of[front] = static_cast<int>(nodes.size());
      nodes.push_back({placed, shapes_[front].pivots, parent_of(front)});
      next_pivot.push_back(placed);
      placed += shapes_[front].pivots;
      result.work += shapes_[front].work();
      heights[parent_of(front)] = std::max(heights[parent_of(front)], heights[front] + 1);
    }
    result.tiers = heights[size_];
    for (auto& node : nodes) node.parent = node_of[node.parent];
    for (int column = 0; column < size_; ++column) {
      result.tree.order[next_pivot[node_of[fronts_[column]]]++] = columns_.order[column];
    }
    return result;
  }

 private:
  int parent_of(int front) const { return fronts_[columns_.parents[front]]; }

  // Each column's tallest child goes first, before others fill the tile, since only that merge saves a tier.
  void merge_chains() {
    HostVector<int> heights(size_ + 1), tallest_child(size_ + 1, -1);
    for (int column = 0; column < size_; ++column) {
      if (tallest_child[column] >= 0) merge_if_cheaper(tallest_child[column], column, shapes_[column].boundary, 0);
      const int parent = columns_.parents[column];
      if (heights[column] < heights[parent]) continue;
      heights[parent] = heights[column] + 1;
      tallest_child[parent] = column;
    }
    resolve_merges();
  }

  void merge_children() {
    for (int front = 0; front < size_; ++front) {
      const int parent = parent_of(front);
      if (fronts_[front] == front && parent < size_) merge_if_cheaper(front, parent, shapes_[parent].boundary, 0);
    }
    resolve_merges();
  }

  // The boundary of two siblings together is not known, but it lies within their parent's rows.
  void merge_siblings() {
    HostVector<int> latest_child(size_ + 1, -1);
    for (int front = 0; front < size_; ++front) {
      if (fronts_[front] != front) continue;
      const int elder = std::exchange(latest_child[parent_of(front)], front);
      if (elder < 0) continue;
      const Shape parent = shapes_[parent_of(front)];
      const int boundary = std::min(shapes_[elder].boundary + shapes_[front].boundary, parent.pivots + parent.boundary);
      merge_if_cheaper(elder, front, boundary, child_overhead * parent.tiles());
    }
    resolve_merges();
  }

  void merge_if_cheaper(int earlier, int later, int boundary, double further_saving) {
    const Shape merged = {shapes_[earlier].pivots + shapes_[later].pivots, boundary};
    if (merged.work() > shapes_[earlier].work() + shapes_[later].work() + further_saving) return;
    shapes_[later] = merged;
    fronts_[earlier] = later;
  }

  void resolve_merges() {
    for (int column = size_ - 1; column >= 0; --column) fronts_[column] = fronts_[fronts_[column]];
  }

  const ColumnTree& columns_;
  int size_;
  HostVector<int> fronts_;  // of each column
  HostVector<Shape> shapes_;
};

}  // namespace

Amalgamation amalgamate(const ColumnTree& columns) { return Merger(columns).result(); }

}  // namespace unclip::solver
