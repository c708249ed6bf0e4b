#include "pipeline/grid/regions.h"

#include <algorithm>
#include <numeric>

#include "solver/ordering/disjoint_sets.h"

namespace unclip::pipeline {

Regions::Regions(const NodeGrid& grid) : of_nodes(grid.shape.count) {
  const HostVector<Run>& runs = grid.runs;
  HostVector<int> links(runs.size());
  std::iota(links.begin(), links.end(), 0);
  for (int y = 1; y < grid.shape.rows; ++y) {
    int above = grid.row_starts[y - 1], below = grid.row_starts[y];
    while (above < grid.row_starts[y] && below < grid.row_starts[y + 1]) {
      if (runs[above].x < runs[below].end() && runs[below].x < runs[above].end()) {
        solver::unite(links, solver::find_root(links, above), below);
      }
      ++(runs[above].end() < runs[below].end() ? above : below);
    }
  }
  for (int run = 0; run < std::ssize(runs); ++run) {
    const bool opens_region = links[run] == run;
    if (opens_region) sizes.push_back(0);
    const int region = opens_region ? static_cast<int>(sizes.size()) - 1 : of_nodes[runs[links[run]].first];
    std::fill_n(&of_nodes[runs[run].first], runs[run].length, region);
    sizes[region] += runs[run].length;
  }
}

}  // namespace unclip::pipeline
