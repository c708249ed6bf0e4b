#include "pipeline/field/mask_dissection.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"
#include "pipeline/field/cutter.h"
#include "solver/multifrontal/forest.h"
#include "solver/multifrontal/row_set.h"

namespace unclip::pipeline {
namespace {

constexpr int pieces_per_thread = 6;

/// Every region is a tree of its own, so that the forest's depth does not grow with their number. Only those that are
/// too small to fill a leaf share one. `stretches` has room for each component of each run.
HostVector<Piece> pieces_of_regions(const NodeGrid& grid, const Regions& regions, int components,
                                    std::span<Stretch> stretches) {
  HostVector<int> next(regions.sizes.size() + 1);
  for (const int region : regions.of_runs) next[region + 1] += components;
  std::partial_sum(next.begin(), next.end(), next.begin());

  HostVector<Piece> pieces;
  for (int region = 0, placed = 0, first_stretch = 0; region < std::ssize(regions.sizes); ++region) {
    const int size = regions.sizes[region] * components;
    if (pieces.empty() || pieces.back().size + size > largest_leaf) {
      pieces.push_back({.first = placed});
      first_stretch = next[region];
    }
    pieces.back().stretches = stretches.subspan(first_stretch, next[region + 1] - first_stretch);
    pieces.back().size += size;
    placed += size;
  }
  for (std::size_t i = 0; i < grid.runs.size(); ++i) {
    const auto [x, y, length, first] = grid.runs[i];
    for (int c = 0; c < components; ++c)
      stretches[next[regions.of_runs[i]]++] = {x, y, length, first * components + c, 2 - c};
  }
  return pieces;
}

/// Cuts the large pieces once in each round, until all are small enough to even out the threads' shares.
void cut_all(HostVector<Piece> pieces, int unknowns, std::span<Cutter> cutters) {
  const int threads = static_cast<int>(cutters.size());
  const auto share_out = [&](std::size_t count, const auto& work) {
    parallel_for(threads, static_cast<int>(count), 1, [&](int first, int last, int thread) {
      for (int i = first; i < last; ++i) work(cutters[thread], i);
    });
  };
  const int small = std::max(unknowns / (pieces_per_thread * threads), largest_leaf);
  for (auto rest = pieces.begin(); rest != pieces.end();) {
    const std::span large(std::partition(rest, pieces.end(), [&](const Piece& one) { return one.size <= small; }),
                          pieces.end());
    HostVector<std::optional<std::array<Piece, 2>>> halves(large.size());
    share_out(large.size(), [&](Cutter& cutter, int i) { halves[i] = cutter.cut(large[i]); });
    const auto finished = std::ssize(pieces) - std::ssize(large);
    pieces.resize(finished);
    for (const auto& pair : halves) {
      if (pair) pieces.insert(pieces.end(), pair->begin(), pair->end());
    }
    rest = pieces.begin() + finished;
  }
  std::ranges::reverse(pieces);  // the halves are the largest
  share_out(pieces.size(), [&](Cutter& cutter, int i) { cutter.cut_to_leaves(pieces[i]); });
}

/// Numbers the fronts by their first pivots, which do not depend on who found them.
Plan plan_of(std::span<const Cutter> cutters, HostArray<int> order, int threads) {
  solver::RowSet first_pivots(static_cast<int>(order.size()));
  for (const Cutter& cutter : cutters) {
    for (const FoundFront& front : cutter.fronts()) first_pivots.insert(front.first_pivot);
  }
  const int count = first_pivots.number();
  solver::EliminationTree tree = {std::move(order), HostVector<solver::EliminationTree::Node>(count)};
  HostArray<const FoundFront*> found(count);
  for (const Cutter& cutter : cutters) {
    for (const FoundFront& front : cutter.fronts()) {
      const int node = first_pivots.row_of(front.first_pivot);
      const int parent = front.parent_pivot < 0 ? -1 : first_pivots.row_of(front.parent_pivot);
      tree.nodes[node] = {front.first_pivot, front.pivots, parent};
      found[node] = &front;
    }
  }

  Plan plan = solver::arrange_by_tiers(std::move(tree));
  HostArray<int*> lists(count);
  for (int index = 0; index < count; ++index) {
    const FoundFront& front = *found[first_pivots.row_of(plan.fronts[index].first_pivot)];
    plan.fronts[index].rows = front.rows;
    lists[index] = front.list;
  }
  solver::store_rows(plan, lists, threads);
  return plan;
}

}  // namespace

Plan dissect_mask(const NodeGrid& grid, const Regions& regions, int components, int threads) {
  const int unknowns = grid.shape.count * components;
  HostArray<int> order(unknowns);
  HostArray<Stretch> stretches(grid.runs.size() * components);
  std::vector<Cutter> cutters(threads, Cutter(order, components));
  cut_all(pieces_of_regions(grid, regions, components, stretches), unknowns, cutters);
  return plan_of(cutters, std::move(order), threads);
}

}  // namespace unclip::pipeline
