#include "solver/iterative/wave_plan.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/ordering/column_tree.h"

namespace unclip::solver {
namespace {

// Rows that one group is through before several would have begun.
constexpr int thin_on_cpu = 4096, thin_on_opencl = 512;
constexpr int longest_chain = 8192;  // waves in one launch, to stay far from a driver's watchdog

HostVector<int> find_waves(const Pattern& pattern, std::span<const int> sequence) {
  HostVector<int> waves(pattern.rows, -1);
  for (const int unknown : sequence) {
    int deepest = -1;
    for (const int neighbour : pattern.row(unknown)) deepest = std::max(deepest, waves[neighbour]);
    waves[unknown] = deepest + 1;
  }
  return waves;
}

struct Buckets {
  HostVector<int> members, starts;
};

Buckets sort_by_wave(const HostVector<int>& waves) {
  Buckets buckets = {HostVector<int>(waves.size()), HostVector<int>(waves.empty() ? 1 : std::ranges::max(waves) + 2)};
  for (const int wave : waves) ++buckets.starts[wave];
  std::partial_sum(buckets.starts.begin(), buckets.starts.end(), buckets.starts.begin());
  for (int unknown = static_cast<int>(waves.size()) - 1; unknown >= 0; --unknown) {
    buckets.members[--buckets.starts[waves[unknown]]] = unknown;
  }
  return buckets;
}

HostVector<WaveSweep> schedule_sweeps(const HostVector<int>& wave_starts, int thin_wave) {
  HostVector<WaveSweep> sweeps;
  for (int wave = 0; wave + 1 < std::ssize(wave_starts); ++wave) {
    const int rows = wave_starts[wave + 1] - wave_starts[wave];
    if (rows > thin_wave) {
      sweeps.push_back({wave, wave + 1, items(rows).count, items_per_group});
    } else if (!sweeps.empty() && sweeps.back().groups == 1 && wave - sweeps.back().first_wave < longest_chain) {
      ++sweeps.back().last_wave;
    } else {
      sweeps.push_back({wave, wave + 1, 1, thin_wave});
    }
  }
  return sweeps;
}

// The pattern is read in its own order, and each row is written where its wave puts it.
void permute_rows(const Pattern& pattern, std::span<const int> ranks, WavePlan& plan) {
  const auto positions = inverse_permutation(plan.order);
  plan.starts.resize(plan.order.size() + 1);
  for (int unknown = 0; unknown < pattern.rows; ++unknown) {
    const auto comes_before = [&](int neighbour) { return ranks[neighbour] < ranks[unknown]; };
    plan.starts[positions[unknown] + 1] =
        1 + static_cast<int>(std::ranges::count_if(pattern.row(unknown), comes_before));
  }
  std::partial_sum(plan.starts.begin(), plan.starts.end(), plan.starts.begin());
  plan.columns.resize(plan.starts.back());
  plan.sources.resize(plan.starts.back());

  HostVector<std::pair<int, int>> row;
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

void find_mirrors(WavePlan& plan) {
  HostVector<int>& starts = plan.mirror_starts;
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

WavePlan plan_waves(const DeviceInfo& device, const Pattern& pattern, std::span<const int> sequence) {
  Buckets waves = sort_by_wave(find_waves(pattern, sequence));
  WavePlan plan;
  plan.order = std::move(waves.members);
  plan.wave_starts = std::move(waves.starts);
  plan.sweeps = schedule_sweeps(plan.wave_starts, device.name == "cpu" ? thin_on_cpu : thin_on_opencl);
  permute_rows(pattern, inverse_permutation(sequence), plan);
  find_mirrors(plan);
  return plan;
}

HostVector<int> natural_sequence(const Pattern& pattern) {
  HostVector<int> sequence(pattern.rows);
  std::iota(sequence.begin(), sequence.end(), 0);
  return sequence;
}

HostVector<int> wrap_wavefronts(const Pattern& pattern, int waves) {
  HostVector<int> wavefronts = find_waves(pattern, natural_sequence(pattern));
  for (int& wavefront : wavefronts) wavefront %= waves;
  return sort_by_wave(wavefronts).members;
}

}  // namespace unclip::solver
