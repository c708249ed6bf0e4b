#include "pipeline/field/pattern.h"

#include <numeric>

#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/cpu/widest.h"

namespace unclip::pipeline {
namespace {

constexpr int nodes_per_run = 2048;

/// The nodes around one, from five bits of each of five rows.
class Window {
 public:
  Window(const NodeGrid& grid, Node node) {
    UNROLLED for (int row = 0; row < 5; ++row) rows_[row] =
        nodes_from(grid.shape, grid.words.data(), node.x - 2, node.y + row - 2);
  }

  bool has(int dx, int dy) const { return (rows_[dy + 2].present >> (dx + 2) & 1) != 0; }
  int at(int dx, int dy) const {
    return rows_[dy + 2].first + popcount(rows_[dy + 2].present & ((1U << (dx + 2)) - 1));
  }

  /// Calls `visit(node, is_there, is_own)` for the places within `Reach` steps, in order. It does so for those that are
  /// empty too, which spares a branch that no processor could predict.
  template <int Reach>
  void for_each(auto visit) const {
    const std::array<int, sides> neighbours = {has(0, -1) - 1, has(-1, 0) - 1, has(1, 0) - 1, has(0, 1) - 1};
    UNROLLED for (int place = 0; place < 25; ++place) {
      const int dx = place % 5 - 2, dy = place / 5 - 2;
      if (dx * dx + dy * dy <= Reach * Reach)
        visit(at(dx, dy), is_in_stencil(neighbours.data(), dx, dy) && has(dx, dy), place == 12);
    }
  }

 private:
  std::array<NodeWord, 5> rows_{};
};

/// Calls `add(index, is_there)` for the entries of a node's rows in the normal equations, and `end_row()` after each.
void visit_equations(const NodeGrid& grid, int components, Node node, auto add, auto end_row) {
  const Window window(grid, node);
  window.for_each<2>([&](int near, bool is_there, bool is_own) {
    add(near * components, is_there);
    if (is_own) add(2 * near + 1, components == 2);
  });
  end_row();
  if (components == 1) return;
  window.for_each<1>([&](int near, bool is_there, bool is_own) {
    if (is_own) add(2 * near, true);
    add(2 * near + 1, is_there);
  });
  end_row();
}

/// The same for its rows of the energy.
void visit_energy(const NodeGrid& grid, int components, Node place, auto add, auto end_row) {
  const Window window(grid, place);
  const int node = window.at(0, 0);
  const auto add_row = [&](std::initializer_list<int> columns) {
    for (const int column : columns) add(column, true);
    end_row();
  };
  const int own = node * components;
  window.for_each<1>([&](int near, bool is_there, bool) { add(near * components, is_there); });
  end_row();
  window.for_each<1>([&](int near, bool is_there, bool) {
    for (int c = 0; is_there && near > node && c < components; ++c) add_row({own + c, near * components + c});
  });
  if (components == 2) add_row({own, own + 1});
  add_row({own + components - 1});
}

/// Counts each run of nodes, and then fills it in. `node_starts`, if given, gets the first entry of each node.
FieldPattern pattern_of(const NodeGrid& grid, int components, int threads, auto visit_rows,
                        int* node_starts = nullptr) {
  const HostArray<Node> nodes = grid.nodes();
  const int runs = (grid.shape.count + nodes_per_run - 1) / nodes_per_run;
  const auto for_each_run = [&](const auto& work) {
    parallel_for(threads, runs, 1, [&](int first, int last, int) {
      with_widest_vectors([&] {
        for (int run = first; run < last; ++run)
          work(run, run * nodes_per_run, std::min((run + 1) * nodes_per_run, grid.shape.count));
      });
    });
  };
  std::vector<int> rows(runs + 1), entries(runs + 1);
  for_each_run([&](int run, int first, int last) {
    int row = 0, entry = 0;
    for (int node = first; node < last; ++node)
      visit_rows(
          nodes[node], [&](int, bool is_there) { entry += is_there; }, [&] { ++row; });
    rows[run + 1] = row;
    entries[run + 1] = entry;
  });
  std::partial_sum(rows.begin(), rows.end(), rows.begin());
  std::partial_sum(entries.begin(), entries.end(), entries.begin());

  FieldPattern pattern = {grid.shape.count * components, HostArray<int>(rows.back() + 1),
                          HostArray<int>(entries.back())};
  pattern.starts[0] = 0;
  for_each_run([&](int run, int first, int last) {
    int row = rows[run], entry = entries[run], unwanted = 0;
    const auto add = [&, indices = pattern.indices.data(), end = entries[run + 1]](int index, bool is_there) {
      *(entry < end ? indices + entry : &unwanted) = index;
      entry += is_there;
    };
    for (int node = first; node < last; ++node) {
      if (node_starts != nullptr) node_starts[node] = entry;
      visit_rows(nodes[node], add, [&] { pattern.starts[++row] = entry; });
    }
  });
  return pattern;
}

}  // namespace

FieldPattern matrix_pattern(const NodeGrid& grid, int components, int threads) {
  return pattern_of(grid, components, threads,
                    [&](Node node, auto add, auto end_row) { visit_equations(grid, components, node, add, end_row); });
}

FieldPattern rows_pattern(const NodeGrid& grid, int components, int threads, HostArray<int>& node_starts) {
  node_starts.resize(grid.shape.count);
  return pattern_of(
      grid, components, threads,
      [&](Node node, auto add, auto end_row) { visit_energy(grid, components, node, add, end_row); },
      node_starts.data());
}

}  // namespace unclip::pipeline
