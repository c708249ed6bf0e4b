#include "solver/multifrontal/forest.h"

#include <algorithm>

namespace unclip::solver {

void arrange_by_tiers(std::span<const EliminationTree::Node> nodes, HostVector<Front>& fronts,
                      HostVector<int>& tier_starts) {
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
}

}  // namespace unclip::solver
