#include "pipeline/grid/regions.h"

#include <algorithm>
#include <numeric>

#include "solver/ordering/disjoint_sets.h"

namespace unclip::pipeline {

Regions::Regions(const NodeGrid& grid) : of_runs(grid.runs.size()) {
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
    of_runs[run] = opens_region ? static_cast<int>(sizes.size()) - 1 : of_runs[links[run]];
    sizes[of_runs[run]] += runs[run].length;
  }
}

}  // namespace unclip::pipeline
