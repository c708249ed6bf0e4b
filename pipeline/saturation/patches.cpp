#include "pipeline/saturation/patches.h"

#include <algorithm>
#include <mutex>

#include "kernels/dialect.h"
#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/cpu/widest.h"

namespace unclip::pipeline {
namespace {

/// The least, the most and the sum of some counts, for each photosite along a row.
struct Summaries {
  explicit Summaries(int size) : least(size), most(size), sums(size) {}

  HostArray<std::uint16_t> least, most;
  HostArray<int> sums;
};

/// Sums up rows of patches. In a Bayer patch, each place of the filter array comes back three times along the rows and
/// the columns. These are merged first, for whole rows of photosites, since that vectorises.
class PatchRow {
 public:
  explicit PatchRow(const Patches& patches)
      : patches_(patches),
        period_(patches.readings.filter.height()),
        width_(patches.grid.width() * patch_side),
        down_(width_),
        merged_(width_ * period_) {
    for (const int channel : all_channels) {
      for (const auto [x, y] : patches.sites[channel]) {
        if (x < period_ && y < period_) members_[channel].push_back(y * width_ + x);
      }
    }
  }

  void summarise(int top, std::span<Patch> patches) {
    for (int phase = 0; phase < period_; ++phase) merge(top + phase, phase * width_);
    for (const int channel : all_channels) {
      const std::span<const int> members = members_[channel];
      members.size() == 1 ? gather(channel, members.first<1>(), patches) : gather(channel, members, patches);
    }
  }

  std::array<int, 4> highest{}, brightest{};

 private:
  void merge(int y, int first) {
    const int step = period_ % patch_side, width = width_;
    const int others = step > 0 ? ~0 : 0;  // with no step, a place meets itself, and must count once
    const Readings& readings = patches_.readings;
    const std::uint16_t *a = readings.row(y), *b = readings.row(y + step), *c = readings.row(y + 2 * step);
    std::uint16_t *lower = down_.least.data(), *higher = down_.most.data();
    int* part = down_.sums.data();
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      lower[x] = dialect::min(a[x], dialect::min(b[x], c[x]));
      higher[x] = dialect::max(a[x], dialect::max(b[x], c[x]));
      part[x] = a[x] + ((b[x] + c[x]) & others);
    }
    std::uint16_t *least = &merged_.least[first], *most = &merged_.most[first];
    int* sums = &merged_.sums[first];
#pragma omp simd
    for (int x = 0; x < width - 2 * step; ++x) {
      least[x] = dialect::min(lower[x], dialect::min(lower[x + step], lower[x + 2 * step]));
      most[x] = dialect::max(higher[x], dialect::max(higher[x + step], higher[x + 2 * step]));
      sums[x] = part[x] + ((part[x + step] + part[x + 2 * step]) & others);
    }
  }

  void gather(int channel, auto members, std::span<Patch> patches) {
    const float weight = 1 / static_cast<float>(std::max<std::size_t>(patches_.sites[channel].size(), 1));
    std::uint16_t its_highest = 0, its_brightest = 0;
    for (std::size_t column = 0; column < patches.size(); ++column) {
      std::uint16_t least = members.empty() ? 0 : UINT16_MAX, most = 0;
      int sum = 0;
      for (const int member : members) {
        const std::size_t at = column * patch_side + member;
        least = std::min(least, merged_.least[at]);
        most = std::max(most, merged_.most[at]);
        sum += merged_.sums[at];
      }
      const float rounded_up = static_cast<float>(sum) * weight + 0.5F;
      patches[column][channel] = {least, static_cast<std::uint16_t>(rounded_up), most};
      its_highest = std::max(its_highest, most);
      its_brightest = std::max(its_brightest, least);
    }
    highest[channel] = std::max<int>(highest[channel], its_highest);
    brightest[channel] = std::max<int>(brightest[channel], its_brightest);
  }

  const Patches& patches_;
  int period_, width_;
  Summaries down_, merged_;
  std::array<std::vector<int>, 4> members_;  // of each channel, as places in `merged_`
};

}  // namespace

Patches::Patches(const Readings& counts, int threads)
    : readings(counts), grid(Plane<Patch>::uninitialised(counts.width / patch_side, counts.height / patch_side)) {
  for (int y = 0; y < patch_side; ++y) {
    for (int x = 0; x < patch_side; ++x) sites[readings.channel_at(x, y)].push_back({x, y});
  }
  const auto note = [&](int colour, int count) { highest[colour] = std::max(highest[colour], count); };
  std::mutex noting;
  parallel_for(threads, grid.width() > 0 ? grid.height() : 0, 16, [&](int first, int last, int) {
    PatchRow sums(*this);
    with_widest_vectors([&] {
      for (int row = first; row < last; ++row) sums.summarise(row * patch_side, grid.row(row));
    });
    const std::scoped_lock lock(noting);
    for (const int channel : all_channels) {
      note(colour_of_channel(channel), sums.highest[channel]);
      brightest[channel] = std::max(brightest[channel], sums.brightest[channel]);
    }
  });
  for (int y = 0; y < readings.height; ++y) {
    for (int x = y < grid.height() * patch_side ? grid.width() * patch_side : 0; x < readings.width; ++x)
      note(readings.colour_at(x, y), readings.at(x, y));
  }
}

std::vector<std::vector<PatchPlace>> regions_of(Plane<std::uint8_t> is_waiting) {
  const int width = is_waiting.width(), height = is_waiting.height();
  std::vector<std::vector<PatchPlace>> found;
  const auto take = [&](int column, int row) {
    const bool is_inside = column >= 0 && row >= 0 && column < width && row < height;
    if (is_inside && std::exchange(is_waiting(column, row), 0) != 0) found.back().push_back({column, row});
  };
  for (int i = 0; i < width * height; ++i) {
    if (is_waiting.values()[i] == 0) continue;
    found.emplace_back();
    take(i % width, i / width);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile
    for (std::size_t next = 0; next < found.back().size(); ++next) {
      const auto [column, row] = found.back()[next];
      for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) take(column + dx, row + dy);
    }
  }
  return found;
}

}  // namespace unclip::pipeline
