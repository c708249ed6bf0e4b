#include "files/raw/levels/histogram_top.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace unclip {
namespace {

// Widths are shares of the range from black to the histogram's top.
constexpr int least_range = 128;      // counts; anything darker is the noise of a dark frame
constexpr double widest_pile = 0.05;  // the same width below it shows the scene's own density
constexpr double bin_width = 0.0025;
constexpr double quiet_width = 0.005;  // of a pile's middle 80%; photon noise at 100,000 electrons gives 0.008
constexpr int least_quiet_pile = 32;   // photosites; fewer may be narrow by chance
constexpr int spike_contrast = 4;      // a spike over each of the occupied counts below it...
constexpr int spike_neighbours = 4;    // ...of which this many are looked at
constexpr int spike_over_strays = 20;  // a spike over all the photosites above it
constexpr double pile_contrast = 8;    // a pile's fullest bin over the scene's density
constexpr double edge_contrast = 5;    // a pile's lowest bin over the scene's density
constexpr double edge_share = 0.002;   // a pile's lowest bin over its fullest
constexpr double least_edge = 4;       // photosites in a pile's lowest bin
static_assert(1 - 2 * widest_pile > BrightHistogram::complete_from);

/// Looks at occupied counts only, since a tone curve or a digital gain leaves gaps between them.
bool towers(const BrightHistogram& histogram, int count, int lowest) {
  int neighbours = 0;
  for (int below = count - 1; below >= lowest && neighbours < spike_neighbours; --below) {
    if (histogram.photosites[below] * spike_contrast > histogram.photosites[count]) return false;
    neighbours += histogram.photosites[below] > 0;
  }
  return true;
}

std::optional<int> find_spike(const BrightHistogram& histogram, int width) {
  std::int64_t above = 0;
  for (int count = histogram.top; count > histogram.top - width; --count) {
    const std::int64_t here = histogram.photosites[count];
    const bool is_large = here >= BrightHistogram::least_plateau && here >= above * spike_over_strays;
    if (is_large && towers(histogram, count, histogram.top - 2 * width)) return count;
    above += here;
  }
  return std::nullopt;
}

int quantile(const BrightHistogram& histogram, const Pile& pile, double share) {
  int count = pile.low;
  for (double rest = share * pile.photosites; rest > histogram.photosites[count]; ++count) {
    rest -= histogram.photosites[count];
  }
  return count;
}

/// The least distance between occupied counts from `low` up: 1, unless the file was stored through a curve.
int quantum(const BrightHistogram& histogram, int low) {
  int least = histogram.top - low;
  for (int count = low, last = -least; count <= histogram.top; ++count) {
    if (histogram.photosites[count] > 0) least = std::min(least, count - std::exchange(last, count));
  }
  return least;
}

std::optional<Pile> find_pile(const BrightHistogram& histogram, int high, int range) {
  const int width = static_cast<int>(range * widest_pile);
  const int gap = quantum(histogram, high - 2 * width);
  const int step = std::max(gap, static_cast<int>(range * bin_width));
  const int pile_bins = width / step;
  if (pile_bins == 0) return std::nullopt;
  std::vector<double> bins(2 * pile_bins);  // from `high` downwards
  for (int i = 0; i < std::ssize(bins); ++i) bins[i] = histogram.between(high - (i + 1) * step + 1, high - i * step);

  const double scene = std::reduce(bins.begin() + pile_bins, bins.end()) / pile_bins;
  const double fullest = *std::max_element(bins.begin(), bins.begin() + pile_bins);
  if (fullest < std::max<double>(BrightHistogram::least_plateau, pile_contrast * scene)) return std::nullopt;

  int lowest = pile_bins - 1;
  while (bins[lowest] <= std::max({edge_contrast * scene, edge_share * fullest, least_edge})) --lowest;
  // One bin more takes in the tail, whose photosites would stay behind as dark specks in a rebuilt highlight.
  Pile pile = {.low = high - (lowest + 2) * step + 1, .high = high};
  pile.photosites = histogram.between(pile.low, high);
  const int spread = quantile(histogram, pile, 0.9) - quantile(histogram, pile, 0.1) + gap - 1;
  pile.is_quiet = pile.photosites >= least_quiet_pile && spread <= range * quiet_width;
  return pile;
}

}  // namespace

HistogramTop read_top(const BrightHistogram& histogram) {
  const int range = histogram.top - histogram.black;
  if (range < least_range) return {};
  const std::optional<int> spike = find_spike(histogram, static_cast<int>(range * widest_pile));
  return {spike, find_pile(histogram, spike ? *spike - 1 : histogram.top, range)};
}

}  // namespace unclip
