#include "solver/plan.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/cpu/widest.h"
#include "solver/multifrontal/arena.h"
#include "solver/multifrontal/forest.h"
#include "solver/multifrontal/row_set.h"
#include "solver/ordering/minimum_degree.h"

namespace unclip {

using namespace solver;

namespace {

constexpr int fronts_per_run = 4;

class Planner {
 public:
  Planner(const Pattern& pattern, EliminationTree tree, int threads)
      : pattern_(pattern),
        threads_(threads),
        plan_(arrange_by_tiers(std::move(tree))),
        positions_(pattern.rows),
        scratch_(threads) {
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
    store_rows(plan_, lists_, threads_);
    return std::move(plan_);
  }

 private:
  struct alignas(64) Scratch {
    explicit Scratch(int positions) : rows(positions) {}

    RowSet rows;
    Arena<int> lists;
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
    rows.move_to(lists_[index] = scratch.lists.take(std::size_t{2} * front.rows).data());
  }

  const Pattern& pattern_;
  int threads_;
  Plan plan_;
  HostArray<int> positions_;  // the inverse of the order
  HostVector<int*> lists_;    // as store_rows takes them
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

  // Minimum degree takes longer than all else, and gains little where the work is that of a plane mesh, entries^1.5,
  // or takes a millisecond anyway.
  constexpr double negligible_flops = 1e7;
  Plan dissected = make_plan(pattern, std::move(tree), threads);
  if (dissected.flops() <= 2 * std::pow(static_cast<double>(pattern.indices.size()), 1.5) + negligible_flops)
    return dissected;
  Plan other = by_minimum_degree();
  return std::move(other.flops() < dissected.flops() ? other : dissected);
}

Plan make_plan(const Pattern& pattern, EliminationTree tree, int threads) {
  return Planner(pattern, std::move(tree), threads).plan();
}

}  // namespace unclip
