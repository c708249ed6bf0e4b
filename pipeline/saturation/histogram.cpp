#include "pipeline/saturation/histogram.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/runtime/cpu/parallel.h"
#include "pipeline/saturation/noise.h"
#include "pipeline/saturation/tuning.h"

namespace unclip::pipeline {
namespace {

constexpr int company_reach = 2;  // photosites

/// Counts the bright photosites of one channel.
class Tally {
 public:
  Tally(const Patches& patches, int channel)
      : patches_(patches),
        readings_(patches.readings),
        channel_(channel),
        colour_(colour_of_channel(channel)),
        floor_(std::max(readings_.scaled(colour_, patches.brightest[channel], 1 - tuning::histogram_depth),
                        readings_.black[colour_] + 1)) {
    const Plane<std::vector<int>> kin = readings_.kin_offsets(company_reach);
    for (const auto [x, y] : patches.sites[channel])
      members_.push_back({x, y, y * readings_.stride + x, kin.tiled(x, y)});
  }

  void add_row(int row, std::vector<int>& photosites) const {
    for (int column = 0; const Patch& patch : patches_.grid.row(row)) {
      if (patch[channel_].most >= floor_) add_patch(column, row, photosites);
      ++column;
    }
  }

 private:
  struct Member {
    int x, y;
    std::ptrdiff_t offset;  // from the patch's first photosite
    std::vector<int> kin;
  };

  [[gnu::noinline]] void add_patch(int column, int row, std::vector<int>& photosites) const {
    const PatchCounts counts = patches_.grid(column, row)[channel_];
    if (counts.least == counts.most) {
      photosites[counts.most] += static_cast<int>(members_.size());
      return;
    }
    const bool is_even = counts.least >= readings_.scaled(colour_, counts.most, tuning::company_share);
    // Which photosites are bright is past guessing, so they are listed without a branch.
    std::array<const Member*, std::size_t{patch_side} * patch_side> bright;
    int listed = 0;
    const int left = column * patch_side, top = row * patch_side;
    const std::uint16_t* corner = readings_.row(top) + left;
    for (const Member& member : members_) {
      bright[listed] = &member;
      listed += corner[member.offset] >= (is_even ? 0 : floor_);
    }
    for (const Member* member : std::span(bright).first(listed)) {
      const std::uint16_t* photosite = corner + member->offset;
      photosites[*photosite] += is_even || (readings_.holds(left + member->x, top + member->y, company_reach) &&
                                            has_company(photosite, member->kin));
    }
  }

  bool has_company(const std::uint16_t* photosite, const std::vector<int>& kin) const {
    const int least = readings_.scaled(colour_, *photosite, tuning::company_share);
    return std::ranges::count_if(kin, [=](int offset) { return photosite[offset] >= least; }) >= tuning::least_company;
  }

  const Patches& patches_;
  const Readings& readings_;
  int channel_, colour_, floor_;
  std::vector<Member> members_;
};

/// The last bin, within `reach` of `peak`, down to which the bins hold more than `density` on balance. So a dip within
/// a heap does not end it.
int last_bin_above(const std::vector<float>& bins, int peak, int reach, float density) {
  int last = peak;
  float surplus = 0, best = 0;
  for (int bin = peak + 1; bin <= std::min<int>(peak + reach, static_cast<int>(bins.size()) - 1); ++bin) {
    surplus += bins[bin] - density;
    if (surplus > best) std::tie(best, last) = std::pair(surplus, bin);
  }
  return last;
}

}  // namespace

Histogram::Histogram(std::vector<int> photosites, int black)
    : photosites_(std::move(photosites)), black_(black), top_(static_cast<int>(photosites_.size()) - 1) {
  for (int above = 0; top_ > black_ && (above += photosites_[top_]) < tuning::least_heap;) --top_;
  if (top_ - black_ < tuning::least_range) {
    top_ = black_;
    return;
  }
  step_ = std::max(share(tuning::coarsest_step), 1);
  int occupied = 0;
  for (int count = top_ - share(tuning::histogram_depth), last = -step_; count <= top_; ++count) {
    if (photosites_[count] == 0) continue;
    step_ = std::min(step_, count - std::exchange(last, count));
    ++occupied;
  }
  if (occupied < tuning::least_heap) step_ = 1;  // too few to show a curve

  std::int64_t above = 0;
  for (int count = top_; !spike_ && count > top_ - share(tuning::highest_overshoot); above += photosites_[count--]) {
    const int here = photosites_[count];
    if (here >= tuning::least_heap && here >= above * tuning::spike_over_strays && towers(count)) spike_ = count;
  }
}

/// It looks at occupied counts only, since a curve or a digital gain leaves gaps between them.
bool Histogram::towers(int count) const {
  int neighbours = 0;
  for (int below = count - 1; below >= count - share(tuning::scene_to) && neighbours < tuning::spike_neighbours;
       --below) {
    if (std::int64_t{photosites_[below]} * tuning::spike_contrast > photosites_[count]) return false;
    neighbours += photosites_[below] > 0;
  }
  return true;
}

bool Histogram::rings() const {
  const auto above = photosites_.begin() + spike_.value_or(top_) + 1;
  return std::count_if(above, photosites_.begin() + top_ + 1, [](int here) { return here > 0; }) >= tuning::least_heap;
}

std::vector<Heap> Histogram::heaps() const {
  if (top_ == black_) return {};
  const int width = std::max(step_, share(tuning::bin_width)), high = spike_ ? *spike_ - 1 : top_;
  const auto in_bins = [&](float part) { return std::max(share(part) / width, 1); };
  const auto lowest_count = [&](int bin) { return high - (bin + 1) * width + 1; };
  std::vector<float> bins(in_bins(tuning::histogram_depth));  // from `high` downwards
  for (int bin = 0; bin < std::ssize(bins); ++bin) {
    const auto first = photosites_.begin() + lowest_count(bin);
    bins[bin] = static_cast<float>(std::reduce(first, first + width, std::int64_t{0}));
  }

  std::vector<Heap> found;
  for (int peak = 0; peak < in_bins(tuning::highest_overshoot); ++peak) {
    const auto from_peak = [&](float part) {
      return bins.begin() + std::min<std::ptrdiff_t>(peak + in_bins(part), std::ssize(bins));
    };
    std::vector<float> below(from_peak(tuning::scene_from), from_peak(tuning::scene_to));
    const bool is_peak = bins[peak] >= *std::max_element(bins.begin(), from_peak(4 * tuning::bin_width));
    if (!is_peak || below.empty()) continue;
    const float scene = std::max(quantile_of(below, 0.5F), 0.5F);
    if (bins[peak] < std::max<float>(tuning::least_heap, tuning::peak_contrast * scene)) continue;
    // One bin more takes in the edge, whose photosites would stay behind as dark specks in a rebuilt highlight.
    const auto edge = [&](float contrast) {
      return lowest_count(last_bin_above(bins, peak, in_bins(tuning::widest_tail), contrast * scene) + 1);
    };
    found.push_back(
        heap_between(edge(tuning::foot_contrast), edge(tuning::level_contrast), lowest_count(peak) + width / 2));
  }
  return found;
}

Heap Histogram::heap_between(int foot, int low, int peak) const {
  double photosites = 0, sum = 0, squares = 0;
  for (int count = low; count <= top_; ++count) {
    const double here = count == spike_ ? 0 : photosites_[count], offset = count - peak;
    photosites += here;
    sum += here * offset;
    squares += here * offset * offset;
  }
  const double variance = (squares - sum * sum / photosites) / photosites + step_ * step_ / 12.0;
  return {foot, low, peak, top_, static_cast<float>(std::sqrt(variance)), static_cast<std::int64_t>(photosites)};
}

Histograms bright_histograms(const Patches& patches, int threads) {
  // Each thread takes some of the channels, row by row, so that a single one reads the patches once.
  std::array<std::vector<int>, 4> counts;
  parallel_for(threads, 4, 1, [&](int first, int last, int) {
    std::vector<Tally> tallies;
    for (int channel = first; channel < last; ++channel) {
      tallies.emplace_back(patches, channel);
      counts[channel].resize(patches.highest[colour_of_channel(channel)] + 1);
    }
    for (int row = 0; row < patches.grid.height(); ++row) {
      for (int channel = first; channel < last; ++channel) tallies[channel - first].add_row(row, counts[channel]);
    }
  });
  Histograms histograms;
  for (const int channel : all_channels)
    histograms.emplace_back(std::move(counts[channel]), patches.readings.black[colour_of_channel(channel)]);
  return histograms;
}

}  // namespace unclip::pipeline
