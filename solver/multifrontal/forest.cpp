#include "solver/multifrontal/forest.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/error.h"

namespace unclip::solver {
namespace {

constexpr int fronts_to_store_per_run = 16;

void allot_storage(Plan& plan) {
  Offset panels = 0, updates = 0, rows = 0, strips = 0;
  for (Front& front : plan.fronts) {
    const Offset side = front.rows - front.pivots;
    front.panel = std::exchange(panels, panels + Offset{front.rows} * front.pivots);
    front.update = std::exchange(updates, updates + side * (side + 1) / 2);
    front.first_row = static_cast<int>(std::exchange(rows, rows + front.rows));
    front.first_strip = static_cast<int>(strips);
    if (front.parent >= 0) strips += strip_count(plan.fronts[front.parent]) + 1;
    if (std::max(rows, strips) > INT_MAX || strip_count(front) > UINT16_MAX) {
      throw OutOfMemory("the factor of this matrix is too large to index");
    }
  }
  plan.rows.resize(rows);
  plan.places.resize(rows);
  plan.strip_starts.resize(strips);
}

void store_list(Plan& plan, const Front& front, const int* list) {
  int* const places = &plan.places[front.first_row];
  std::copy_n(list, front.rows, &plan.rows[front.first_row]);
  std::copy_n(list + front.rows + front.pivots, front.rows - front.pivots, std::fill_n(places, front.pivots, -1));
  if (front.parent < 0) return;
  const Front& parent = plan.fronts[front.parent];
  for (int strip = 0, row = front.pivots; strip <= strip_count(parent); ++strip) {
    const int start = strip_start(parent, strip);
    while (row < front.rows && places[row] < start) ++row;
    plan.strip_starts[front.first_strip + strip] = row;
  }
}

}  // namespace

Plan arrange_by_tiers(EliminationTree tree) {
  const HostVector<EliminationTree::Node>& nodes = tree.nodes;
  Plan plan = {std::move(tree.order)};
  HostVector<Front>& fronts = plan.fronts;
  HostVector<int>& tier_starts = plan.tier_starts;

  // Lists of children, latest first. The roots are the children of an extra node.
  const int count = static_cast<int>(nodes.size());
  HostVector<int> last_child(count + 1, -1), elder(count);
  for (int node = 0; node < count; ++node) {
    int& list = last_child[nodes[node].parent < 0 ? count : nodes[node].parent];
    elder[node] = list;
    list = node;
  }

  // A breadth-first walk from the roots numbers the fronts from the last down.
  fronts.assign(count, {});
  HostVector<int> node_of(count);
  int unnumbered = count;
  const auto number_children = [&](int node, int front) {
    for (int child = last_child[node]; child >= 0; child = elder[child]) {
      node_of[--unnumbered] = child;
      fronts[unnumbered].parent = front;
    }
  };
  number_children(count, -1);
  tier_starts = {count};
  for (int index = count - 1; index >= 0; --index) {
    if (index < tier_starts.back()) tier_starts.push_back(unnumbered);
    Front& front = fronts[index];
    const int children_end = unnumbered;
    number_children(node_of[index], index);
    front.first_pivot = nodes[node_of[index]].first;
    front.pivots = nodes[node_of[index]].count;
    front.first_child = unnumbered;
    front.children = children_end - unnumbered;
  }
  std::ranges::reverse(tier_starts);
  return plan;
}

void store_rows(Plan& plan, std::span<int* const> lists, int threads) {
  allot_storage(plan);
  parallel_for(threads, static_cast<int>(lists.size()), fronts_to_store_per_run, [&](int first, int last, int) {
    for (int index = first; index < last; ++index) store_list(plan, plan.fronts[index], lists[index]);
  });
}

}  // namespace unclip::solver
