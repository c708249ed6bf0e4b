#include "solver/ordering/cut.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace unclip::solver {
namespace {

constexpr int most_bins = 1024;

// Projections, counted in bins of 2^shift from `low`. Running sums then give the sides of every cut at once.
struct Histograms {
  Projections low, shift, bins;
  std::array<std::array<int, most_bins + 1>, cut_directions> at, reach;

  explicit Histograms(std::span<const Vertex> vertices) {
    low = vertices.front().at;
    Projections high = low;
    for (const Vertex& vertex : vertices) {
      for (int d = 0; d < cut_directions; ++d) {
        low[d] = std::min(low[d], vertex.at[d]);
        high[d] = std::max(high[d], vertex.at[d]);
      }
    }
    const auto wanted_bins = static_cast<unsigned>(std::min<std::size_t>(most_bins, 2 * vertices.size()));
    for (int d = 0; d < cut_directions; ++d) {
      shift[d] = static_cast<int>(std::bit_width((high[d] - low[d]) / wanted_bins));
      bins[d] = ((high[d] - low[d]) >> shift[d]) + 1;
      std::fill_n(at[d].begin(), bins[d], 0);
      std::fill_n(reach[d].begin(), bins[d], 0);
    }
    const Projections origin = low, bits = shift;  // copies that the counters cannot alias
    for (const Vertex& vertex : vertices) {
      for (int d = 0; d < cut_directions; ++d) {
        ++at[d][(vertex.at[d] - origin[d]) >> bits[d]];
        ++reach[d][(std::min(vertex.reach[d], high[d]) - origin[d]) >> bits[d]];
      }
    }
  }
};

}  // namespace

std::optional<Cut> best_cut(std::span<const Vertex> vertices) {
  const Histograms counts(vertices);
  const int total = static_cast<int>(vertices.size());
  std::optional<Cut> best;
  float least_cost = std::numeric_limits<float>::infinity();
  for (int d = 0; d < cut_directions; ++d) {
    int before = 0, after = total;
    for (int bin = 1; bin < counts.bins[d]; ++bin) {
      before += counts.reach[d][bin - 1];
      after -= counts.at[d][bin - 1];
      const int separator = total - before - after;
      // Adding one makes the most even of several empty separators win.
      const float thickness = static_cast<float>(separator + 1), balance = static_cast<float>(before) * after;
      if (before > 0 && thickness < least_cost * balance) {
        least_cost = thickness / balance;
        best = Cut{d, counts.low[d] + (bin << counts.shift[d]), {before, after, separator}};
      }
    }
  }
  return best;
}

}  // namespace unclip::solver
