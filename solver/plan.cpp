#include "solver/plan.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <numeric>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/error.h"
#include "solver/multifrontal/forest.h"
#include "solver/ordering/minimum_degree.h"

namespace unclip {

using namespace solver;

namespace {

constexpr int fronts_per_run = 4;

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
    boundaries_.resize(plan_.fronts.size());
    for (int tier = 0; tier < plan_.tiers(); ++tier) {
      for_fronts(plan_.tier_starts[tier], plan_.tier_starts[tier + 1], &Planner::find_boundary);
    }
    allot_storage();
    for_fronts(0, static_cast<int>(plan_.fronts.size()), &Planner::index_front);
    return std::move(plan_);
  }

 private:
  struct alignas(64) Scratch {
    HostArray<int> marks;  // by position: the last front that met it, then its row in the front at hand
    HostVector<int> boundary, merged;
  };

  void for_fronts(int begin, int end, void (Planner::*visit)(int, Scratch&)) {
    parallel_for(threads_, end - begin, end - begin > 8 * threads_ ? fronts_per_run : 1,
                 [&](int first, int last, int thread) {
                   Scratch& scratch = scratch_[thread];
                   if (scratch.marks.empty()) scratch.marks.resize(pattern_.rows, -1);
                   for (int index = begin + first; index < begin + last; ++index) (this->*visit)(index, scratch);
                 });
  }

  // The boundary is what lies beyond the pivots, of their own neighbours and of the children's boundaries.
  void find_boundary(int index, Scratch& scratch) {
    Front& front = plan_.fronts[index];
    const int beyond = front.first_pivot + front.pivots;
    HostVector<int>& boundary = scratch.boundary;
    boundary.clear();
    for (int child = front.first_child; child < front.first_child + front.children; ++child) {
      const HostVector<int>& inherited = boundaries_[child];
      scratch.merged.clear();
      std::set_union(boundary.begin(), boundary.end(), std::ranges::lower_bound(inherited, beyond), inherited.end(),
                     std::back_inserter(scratch.merged));
      boundary.swap(scratch.merged);
    }
    const auto inherited = std::ssize(boundary);
    for (const int position : boundary) scratch.marks[position] = index;
    for (int pivot = front.first_pivot; pivot < beyond; ++pivot) {
      for (const int neighbour : pattern_.row(plan_.order[pivot])) {
        const int position = positions_[neighbour];
        if (position < beyond || scratch.marks[position] == index) continue;
        scratch.marks[position] = index;
        boundary.push_back(position);
      }
    }
    std::sort(boundary.begin() + inherited, boundary.end());
    boundaries_[index].resize(boundary.size());
    std::merge(boundary.begin(), boundary.begin() + inherited, boundary.begin() + inherited, boundary.end(),
               boundaries_[index].begin());
    front.rows = front.pivots + static_cast<int>(boundary.size());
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
    plan_.entry_starts.assign(pattern_.starts.begin(), pattern_.starts.end());
    plan_.entry_rows.resize(pattern_.indices.size());
  }

  // Says where the matrix's entries and the children's rows land in this front.
  void index_front(int index, Scratch& scratch) {
    const Front& front = plan_.fronts[index];
    int* const rows = &plan_.rows[front.first_row];
    std::iota(rows, rows + front.pivots, front.first_pivot);
    std::ranges::copy(boundaries_[index], rows + front.pivots);
    std::fill_n(&plan_.places[front.first_row], front.pivots, -1);
    int* const row_of = scratch.marks.data();
    for (int row = 0; row < front.rows; ++row) row_of[rows[row]] = row;

    for (int pivot = front.first_pivot; pivot < front.first_pivot + front.pivots; ++pivot) {
      const int unknown = plan_.order[pivot], end = pattern_.starts[unknown + 1];
      for (int entry = pattern_.starts[unknown]; entry < end; ++entry) {
        const int position = positions_[pattern_.indices[entry]];
        plan_.entry_rows[entry] = row_of[position] | -static_cast<int>(position < pivot);
      }
    }
    for (int child = front.first_child; child < front.first_child + front.children; ++child) {
      place_child(plan_.fronts[child], boundaries_[child], front, row_of);
    }
  }

  void place_child(const Front& child, const HostVector<int>& boundary, const Front& parent, const int* row_of) {
    int* const places = &plan_.places[child.first_row];
    std::ranges::transform(boundary, places + child.pivots, [&](int position) { return row_of[position]; });
    int row = child.pivots;
    for (int strip = 0; strip <= strip_count(parent); ++strip) {
      const int start = strip_start(parent, strip);
      while (row < child.rows && places[row] < start) ++row;
      plan_.strip_starts[child.first_strip + strip] = row;
    }
  }

  const Pattern& pattern_;
  int threads_;
  Plan plan_;
  HostArray<int> positions_;  // the inverse of the order
  HostVector<HostVector<int>> boundaries_;
  HostVector<Scratch> scratch_;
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
  return make_plan(pattern, order_by_minimum_degree(pattern), threads);
}

Plan make_plan(const Pattern& pattern, EliminationTree tree, int threads) {
  return Planner(pattern, std::move(tree), threads).plan();
}

}  // namespace unclip
