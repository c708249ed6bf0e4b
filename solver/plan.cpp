#include "solver/plan.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/cpu/widest.h"
#include "kernels/runtime/error.h"
#include "solver/multifrontal/forest.h"
#include "solver/multifrontal/row_set.h"
#include "solver/ordering/minimum_degree.h"

namespace unclip {

using namespace solver;

namespace {

constexpr int fronts_per_run = 4;
constexpr std::size_t block_size = 1 << 15;  // the allocator would keep smaller blocks, and so exceed a budget

class Planner {
 public:
  Planner(const Pattern& pattern, EliminationTree tree, int threads)
      : pattern_(pattern), threads_(threads), positions_(pattern.rows), scratch_(threads) {
    arrange_by_tiers(tree.nodes, plan_.fronts, plan_.tier_starts);
    plan_.order = std::move(tree.order);
    parallel_for(threads, pattern.rows, 16384, [&](int first, int last, int) {
      for (int position = first; position < last; ++position) positions_[plan_.order[position]] = position;
    });
  }

  Plan plan() && {
    plan_.entry_starts.resize(pattern_.starts.size());
    plan_.entry_starts.back() = pattern_.starts.back();
    plan_.entry_rows.resize(pattern_.indices.size());
    lists_.resize(plan_.fronts.size());
    for (int tier = 0; tier < plan_.tiers(); ++tier)
      for_fronts(plan_.tier_starts[tier], plan_.tier_starts[tier + 1],
                 [this](int index, Scratch& scratch) { find_rows(index, scratch); });
    allot_storage();
    for_fronts(0, static_cast<int>(plan_.fronts.size()), [this](int index, Scratch&) { store_rows(index); });
    return std::move(plan_);
  }

 private:
  struct alignas(64) Scratch {
    explicit Scratch(int positions) : rows(positions) {}

    int* keep(std::size_t size) {
      if (blocks.empty() || used + size > blocks.back().size()) {
        blocks.emplace_back(std::max(size, block_size));
        used = 0;
      }
      return &blocks.back()[std::exchange(used, used + size)];
    }

    RowSet rows;
    HostVector<HostArray<int>> blocks;  // that hold the fronts' lists, since an allocation for each would take longer
    std::size_t used = 0;               // of the last block
  };

  void for_fronts(int begin, int end, const auto& visit) {
    parallel_for(threads_, end - begin, end - begin > 8 * threads_ ? fronts_per_run : 1,
                 [&](int first, int last, int thread) {
                   std::optional<Scratch>& kept = scratch_[thread];
                   Scratch& scratch = kept ? *kept : kept.emplace(pattern_.rows);
                   with_widest_vectors([&] {
                     for (int index = begin + first; index < begin + last; ++index) visit(index, scratch);
                   });
                 });
  }

  /// Until `store_rows`, a front has a list of its own: its rows, and after them their places.
  std::span<int> boundary_of(int index) const {
    const Front& front = plan_.fronts[index];
    return {lists_[index] + front.pivots, lists_[index] + front.rows};
  }

  // A front's rows are its pivots, their later neighbours, and the children's boundaries. Knowing them, it says where
  // the matrix's entries and the children's rows land.
  void find_rows(int index, Scratch& scratch) {
    Front& front = plan_.fronts[index];
    RowSet& rows = scratch.rows;
    const int first = front.first_pivot, beyond = first + front.pivots;
    int* const entry_rows = plan_.entry_rows.data();
    for (int pivot = first; pivot < beyond; ++pivot) {  // a front's entries lie far apart, and so are fetched together
      const int start = pattern_.starts[plan_.order[pivot]];
      __builtin_prefetch(pattern_.indices.data() + start);
      __builtin_prefetch(entry_rows + start, 1);
    }
    for (int pivot = first; pivot < beyond; ++pivot) {
      const int unknown = plan_.order[pivot], end = pattern_.starts[unknown + 1];
      rows.insert(pivot);
      for (int entry = plan_.entry_starts[unknown] = pattern_.starts[unknown]; entry < end; ++entry)
        rows.insert(std::max(entry_rows[entry] = positions_[pattern_.indices[entry]], first));
    }
    for (int child = front.first_child; child < front.first_child + front.children; ++child) {
      for (const int position : boundary_of(child)) rows.insert(position);
    }
    front.rows = rows.number();

    for (int pivot = first; pivot < beyond; ++pivot) {
      const int unknown = plan_.order[pivot], end = pattern_.starts[unknown + 1];
      for (int entry = pattern_.starts[unknown]; entry < end; ++entry)
        entry_rows[entry] = rows.row_of(entry_rows[entry]) | -static_cast<int>(entry_rows[entry] < pivot);
    }
    for (int child = front.first_child; child < front.first_child + front.children; ++child) {
      const std::span<int> boundary = boundary_of(child);
      std::ranges::transform(boundary, boundary.data() + plan_.fronts[child].rows,
                             [&](int position) { return rows.row_of(position); });
    }
    rows.move_to(lists_[index] = scratch.keep(std::size_t{2} * front.rows));
  }

  void allot_storage() {
    Offset panels = 0, updates = 0, rows = 0, strips = 0;
    for (Front& front : plan_.fronts) {
      const Offset side = front.rows - front.pivots;
      front.panel = std::exchange(panels, panels + Offset{front.rows} * front.pivots);
      front.update = std::exchange(updates, updates + side * (side + 1) / 2);
      front.first_row = static_cast<int>(std::exchange(rows, rows + front.rows));
      front.first_strip = static_cast<int>(strips);
      if (front.parent >= 0) strips += strip_count(plan_.fronts[front.parent]) + 1;
      if (std::max(rows, strips) > INT_MAX || strip_count(front) > UINT16_MAX) {
        throw OutOfMemory("the factor of this matrix is too large to index");
      }
    }
    plan_.rows.resize(rows);
    plan_.places.resize(rows);
    plan_.strip_starts.resize(strips);
  }

  void store_rows(int index) {
    const Front& front = plan_.fronts[index];
    int* const places = &plan_.places[front.first_row];
    std::copy_n(lists_[index], front.rows, &plan_.rows[front.first_row]);
    std::copy_n(lists_[index] + front.rows + front.pivots, front.rows - front.pivots,
                std::fill_n(places, front.pivots, -1));
    if (front.parent < 0) return;
    const Front& parent = plan_.fronts[front.parent];
    for (int strip = 0, row = front.pivots; strip <= strip_count(parent); ++strip) {
      const int start = strip_start(parent, strip);
      while (row < front.rows && places[row] < start) ++row;
      plan_.strip_starts[front.first_strip + strip] = row;
    }
  }

  const Pattern& pattern_;
  int threads_;
  Plan plan_;
  HostArray<int> positions_;  // the inverse of the order
  HostVector<int*> lists_;
  HostVector<std::optional<Scratch>> scratch_;
};

}  // namespace

double Plan::factor_entries() const {
  double total = 0;
  for (const Front& front : fronts) total += front.pivots * (front.rows - (front.pivots - 1) / 2.0);
  return total;
}

double Plan::flops() const {
  const auto squares_to = [](double n) { return n * (n + 1) * (2 * n + 1) / 6; };
  double total = 0;
  for (const Front& front : fronts) total += squares_to(front.rows) - squares_to(front.rows - front.pivots);
  return total;
}

Plan make_plan(const Pattern& pattern, std::span<const Point> points, int threads) {
  require_symmetric(pattern, threads);
  return make_plan(pattern, dissect(pattern, points, threads), threads);
}

Plan make_plan(const Pattern& pattern, int threads) {
  require_symmetric(pattern, threads);
  const auto by_minimum_degree = [&] { return make_plan(pattern, order_by_minimum_degree(pattern), threads); };
  EliminationTree tree = dissect(pattern, threads);
  const auto is_no_separator = [&](const EliminationTree::Node& node) { return node.count > pattern.rows / 4; };
  if (std::ranges::any_of(tree.nodes, is_no_separator)) return by_minimum_degree();

  // Minimum degree takes longer than all else, and gains little where the work is that of a plane mesh, entries^1.5.
  Plan dissected = make_plan(pattern, std::move(tree), threads);
  if (dissected.flops() <= 2 * std::pow(static_cast<double>(pattern.indices.size()), 1.5)) return dissected;
  Plan other = by_minimum_degree();
  return std::move(other.flops() < dissected.flops() ? other : dissected);
}

Plan make_plan(const Pattern& pattern, EliminationTree tree, int threads) {
  return Planner(pattern, std::move(tree), threads).plan();
}

}  // namespace unclip
