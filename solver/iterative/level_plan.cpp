#include "solver/iterative/level_plan.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/ordering/column_tree.h"

namespace unclip {
namespace {

// Rows that one group is through before several would have begun.
constexpr int thin_on_cpu = 4096, thin_on_opencl = 512;
constexpr int longest_chain = 8192;  // levels in one launch, to stay far from a driver's watchdog

std::vector<int> find_levels(const Pattern& pattern, std::span<const int> sequence) {
  std::vector<int> levels(pattern.rows, -1);
  for (const int unknown : sequence) {
    int deepest = -1;
    for (const int neighbour : pattern.row(unknown)) deepest = std::max(deepest, levels[neighbour]);
    levels[unknown] = deepest + 1;
  }
  return levels;
}

struct Buckets {
  std::vector<int> members, starts;
};

Buckets sort_by_level(const std::vector<int>& levels) {
  Buckets buckets = {std::vector<int>(levels.size()),
                     std::vector<int>(levels.empty() ? 1 : std::ranges::max(levels) + 2)};
  for (const int level : levels) ++buckets.starts[level];
  std::partial_sum(buckets.starts.begin(), buckets.starts.end(), buckets.starts.begin());
  for (int unknown = static_cast<int>(levels.size()) - 1; unknown >= 0; --unknown) {
    buckets.members[--buckets.starts[levels[unknown]]] = unknown;
  }
  return buckets;
}

std::vector<LevelSweep> schedule_sweeps(const std::vector<int>& level_starts, int thin_level) {
  std::vector<LevelSweep> sweeps;
  for (int level = 0; level + 1 < std::ssize(level_starts); ++level) {
    const int rows = level_starts[level + 1] - level_starts[level];
    if (rows > thin_level) {
      sweeps.push_back({level, level + 1, items(rows).count, items_per_group});
    } else if (!sweeps.empty() && sweeps.back().groups == 1 && level - sweeps.back().first_level < longest_chain) {
      ++sweeps.back().last_level;
    } else {
      sweeps.push_back({level, level + 1, 1, thin_level});
    }
  }
  return sweeps;
}

// The pattern is read in its own order, and each row is written where its level puts it.
void permute_rows(const Pattern& pattern, const std::vector<int>& ranks, LevelPlan& plan) {
  const std::vector<int> positions = inverse_permutation(plan.order);
  plan.starts.resize(plan.order.size() + 1);
  for (int unknown = 0; unknown < pattern.rows; ++unknown) {
    const auto comes_before = [&](int neighbour) { return ranks[neighbour] < ranks[unknown]; };
    plan.starts[positions[unknown] + 1] =
        1 + static_cast<int>(std::ranges::count_if(pattern.row(unknown), comes_before));
  }
  std::partial_sum(plan.starts.begin(), plan.starts.end(), plan.starts.begin());
  plan.columns.resize(plan.starts.back());
  plan.sources.resize(plan.starts.back());

  std::vector<std::pair<int, int>> row;
  for (int unknown = 0; unknown < pattern.rows; ++unknown) {
    row.clear();
    for (int entry = pattern.starts[unknown]; entry < pattern.starts[unknown + 1]; ++entry) {
      const int neighbour = pattern.indices[entry];
      if (ranks[neighbour] <= ranks[unknown]) row.emplace_back(positions[neighbour], entry);
    }
    std::ranges::sort(row);
    if (row.empty() || row.back().first != positions[unknown]) row.emplace_back(positions[unknown], -1);
    for (int at = plan.starts[positions[unknown]]; const auto& [column, source] : row) {
      plan.columns[at] = column;
      plan.sources[at++] = source;
    }
  }
}

void find_mirrors(LevelPlan& plan) {
  std::vector<int>& starts = plan.mirror_starts;
  starts.assign(plan.order.size(), -1);  // less the diagonal
  starts.push_back(0);
  for (const int column : plan.columns) ++starts[column];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  plan.mirrors.resize(starts.back());
  for (int row = plan.unknowns() - 1; row >= 0; --row) {
    for (int entry = plan.starts[row]; entry < plan.starts[row + 1] - 1; ++entry) {
      plan.mirrors[--starts[plan.columns[entry]]] = {row, entry};
    }
  }
}

}  // namespace

LevelPlan plan_levels(const DeviceInfo& device, const Pattern& pattern, std::span<const int> sequence) {
  Buckets levels = sort_by_level(find_levels(pattern, sequence));
  LevelPlan plan;
  plan.order = std::move(levels.members);
  plan.level_starts = std::move(levels.starts);
  plan.sweeps = schedule_sweeps(plan.level_starts, device.name == "cpu" ? thin_on_cpu : thin_on_opencl);
  permute_rows(pattern, inverse_permutation(sequence), plan);
  find_mirrors(plan);
  return plan;
}

std::vector<int> natural_sequence(const Pattern& pattern) {
  std::vector<int> sequence(pattern.rows);
  std::iota(sequence.begin(), sequence.end(), 0);
  return sequence;
}

std::vector<int> wrap_wavefronts(const Pattern& pattern, int levels) {
  std::vector<int> wavefronts = find_levels(pattern, natural_sequence(pattern));
  for (int& wavefront : wavefronts) wavefront %= levels;
  return sort_by_level(wavefronts).members;
}

}  // namespace unclip
