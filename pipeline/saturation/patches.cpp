#include "pipeline/saturation/patches.h"

#include <algorithm>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip::pipeline {
namespace {

/// Sums up one row of patches. Rows of photosites that have the same colours are merged first, since that vectorises.
class PatchRow {
 public:
  PatchRow(const Readings& readings, int columns)
      : readings_(readings),
        period_(readings.filter.height()),
        width_(columns * patch_side),
        least_(width_, period_),
        most_(width_, period_),
        sums_(width_, period_) {
    for (int y = 0; y < period_; ++y) {
      for (int x = 0; x < patch_side; ++x) members_[readings.channel_at(x, y)].push_back(y * width_ + x);
    }
  }

  void summarise(int top, std::span<Patch> patches) {
    for (int y = 0; y < patch_side; ++y) merge(readings_.row(top + y), y % period_, y < period_);
    for (const int channel : all_channels) {
      const std::vector<int>& members = members_[channel];
      const float weight =
          static_cast<float>(period_) / static_cast<float>(std::max<std::size_t>(members.size(), 1) * patch_side);
      for (std::size_t column = 0; column < patches.size(); ++column) {
        std::uint16_t least = UINT16_MAX, most = 0;
        int sum = 0;
        for (const int member : members) {
          const std::size_t at = column * patch_side + member;
          least = std::min(least, least_.values()[at]);
          most = std::max(most, most_.values()[at]);
          sum += sums_.values()[at];
        }
        const float rounded_up = static_cast<float>(sum) * weight + 0.5F;
        patches[column][channel] = {std::min(least, most), static_cast<std::uint16_t>(rounded_up), most};
      }
    }
  }

 private:
  void merge(const std::uint16_t* counts, int phase, bool is_first) {
    std::uint16_t *least = &least_(0, phase), *most = &most_(0, phase);
    int* sums = &sums_(0, phase);
    const int width = width_;
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      const std::uint16_t count = counts[x], lower = least[x], higher = most[x];
      least[x] = is_first || count < lower ? count : lower;
      most[x] = is_first || count > higher ? count : higher;
      sums[x] = count + (is_first ? 0 : sums[x]);
    }
  }

  const Readings& readings_;
  int period_, width_;
  Plane<std::uint16_t> least_, most_;
  Plane<int> sums_;
  std::array<std::vector<int>, 4> members_;  // of each channel, as places in those planes
};

}  // namespace

Patches::Patches(const Readings& counts, int threads)
    : readings(counts), grid(Plane<Patch>::uninitialised(counts.width / patch_side, counts.height / patch_side)) {
  parallel_for(threads, grid.width() > 0 ? grid.height() : 0, 16, [&](int first, int last, int) {
    PatchRow sums(readings, grid.width());
    for (int row = first; row < last; ++row) sums.summarise(row * patch_side, grid.row(row));
  });
  const auto note = [&](int colour, int count) { highest[colour] = std::max(highest[colour], count); };
  for (const Patch& patch : grid.values()) {
    for (const int channel : all_channels) note(colour_of_channel(channel), patch[channel].most);
  }
  for (int y = 0; y < readings.height; ++y) {
    for (int x = y < grid.height() * patch_side ? grid.width() * patch_side : 0; x < readings.width; ++x)
      note(readings.colour_at(x, y), readings.at(x, y));
  }
}

std::vector<std::vector<PatchPlace>> Patches::regions(const std::function<bool(const Patch&)>& belongs) const {
  auto is_waiting = Plane<std::uint8_t>::uninitialised(grid.width(), grid.height());
  std::ranges::transform(grid.values(), is_waiting.values().begin(), belongs);
  std::vector<std::vector<PatchPlace>> found;
  const auto take = [&](int column, int row) {
    const bool is_inside = column >= 0 && row >= 0 && column < grid.width() && row < grid.height();
    if (is_inside && std::exchange(is_waiting(column, row), 0) != 0) found.back().push_back({column, row});
  };
  for (int i = 0; i < std::ssize(grid.values()); ++i) {
    if (is_waiting.values()[i] == 0) continue;
    found.emplace_back();
    take(i % grid.width(), i / grid.width());
    // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile
    for (std::size_t next = 0; next < found.back().size(); ++next) {
      const auto [column, row] = found.back()[next];
      for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) take(column + dx, row + dy);
    }
  }
  return found;
}

}  // namespace unclip::pipeline
