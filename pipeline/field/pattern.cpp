#include "pipeline/field/pattern.h"

#include <numeric>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip::pipeline {
namespace {

constexpr int nodes_per_run = 2048;

// Calls `visit(node)` for the nodes within `Reach` steps of one, itself included, in order.
template <int Reach>
void for_each_near(const NodeGrid& grid, int node, auto visit) {
  const auto [x, y] = grid.nodes[node];
  UNROLLED for (int place = 0; place < 25; ++place) {
    const int dx = place % 5 - 2, dy = place / 5 - 2;
    if (dx * dx + dy * dy > Reach * Reach) continue;
    if (const int near = grid.at(x + dx, y + dy); near >= 0) visit(near);
  }
}

// Calls `visit(column)` for each entry in a row of the normal equations.
void for_each_entry(const NodeGrid& grid, int components, int row, auto visit) {
  const int node = row >> (components - 1), component = row & (components - 1);
  const auto couple = [&](int near) {
    if (near == node && components == 2) {
      visit(2 * node);
      visit(2 * node + 1);
    } else {
      visit(near * components + component);
    }
  };
  component == 0 ? for_each_near<2>(grid, node, couple) : for_each_near<1>(grid, node, couple);
}

}  // namespace

FieldPattern matrix_pattern(const NodeGrid& grid, int components, int threads) {
  const int unknowns = grid.shape.count * components;
  FieldPattern pattern = {unknowns, HostArray<int>(unknowns + 1), {}};
  pattern.starts[0] = 0;
  parallel_for(threads, unknowns, nodes_per_run, [&](int first, int last, int) {
    for (int row = first; row < last; ++row) {
      int count = 0;
      for_each_entry(grid, components, row, [&](int) { ++count; });
      pattern.starts[row + 1] = count;
    }
  });
  std::partial_sum(pattern.starts.begin(), pattern.starts.end(), pattern.starts.begin());
  pattern.indices.resize(pattern.starts.back());
  parallel_for(threads, unknowns, nodes_per_run, [&](int first, int last, int) {
    int* next = pattern.indices.data() + pattern.starts[first];
    for (int row = first; row < last; ++row)
      for_each_entry(grid, components, row, [&](int column) { *next++ = column; });
  });
  return pattern;
}

FieldPattern rows_pattern(const NodeGrid& grid, int components, HostArray<int>& node_starts) {
  FieldPattern pattern = {grid.shape.count * components, {0}, {}};
  const auto add_row = [&](std::initializer_list<int> columns) {
    pattern.indices.insert(pattern.indices.end(), columns);
    pattern.starts.push_back(static_cast<int>(pattern.indices.size()));
  };
  for (int node = 0; node < grid.shape.count; ++node) {
    const int own = node * components;
    node_starts.push_back(pattern.starts.back());
    for_each_near<1>(grid, node, [&](int near) { pattern.indices.push_back(near * components); });
    add_row({});
    for_each_near<1>(grid, node, [&](int near) {
      for (int c = 0; near > node && c < components; ++c) add_row({own + c, near * components + c});
    });
    if (components == 2) add_row({own, own + 1});
    add_row({own + components - 1});
  }
  return pattern;
}

HostArray<Point> points_of_unknowns(const NodeGrid& grid, int components) {
  HostArray<Point> points(grid.nodes.size() * components);
  for (std::size_t unknown = 0; unknown < points.size(); ++unknown) {
    const Node node = grid.nodes[unknown >> (components - 1)];
    points[unknown] = {node.x, node.y};
  }
  return points;
}

}  // namespace unclip::pipeline
