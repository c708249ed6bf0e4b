#include "solver/ordering/components.h"

#include <utility>
#include <vector>

#include "kernels/runtime/cpu/parallel.h"
#include "solver/ordering/disjoint_sets.h"

namespace unclip::solver {

HostArray<int> find_components(const Pattern& pattern, int threads) {
  // Each thread joins the unknowns within its runs, and leaves the entries between runs for afterwards.
  HostArray<int> link(pattern.rows);
  HostVector<HostVector<std::pair<int, int>>> crossings(threads);
  parallel_for(threads, pattern.rows, pattern.rows / threads / 2 + 4096, [&](int first, int last, int thread) {
    for (int unknown = first; unknown < last; ++unknown) {
      int root = link[unknown] = unknown;
      for (const int neighbour : pattern.row(unknown)) {
        if (neighbour >= unknown) break;
        if (neighbour < first) {
          crossings[thread].emplace_back(unknown, neighbour);
        } else if (link[neighbour] != root) {
          root = unite(link, root, neighbour);
        }
      }
    }
  });
  for (const auto& entries : crossings) {
    for (const auto& [unknown, neighbour] : entries) unite(link, find_root(link, unknown), neighbour);
  }
  for (int& target : link) target = link[target];
  return link;
}

}  // namespace unclip::solver
