#include "solver/iterative/wave_triangle.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "solver/iterative/analysis_kernels.h"

namespace unclip::solver {

namespace {

constexpr int first_launches = 8, most_launches = 256;  // of find_waves, between two waits for the device
constexpr int most_groups_for_a_wave = 256;
// Rows in a wave, on average. With fewer, one thread that reads the rows as they lie in memory beats all that jump.
constexpr int wide_for_threads = 16384;

void sum_prefixes(Device& device, Buffer<int>& values) {
  const int count = static_cast<int>(values.size());
  const Groups squares = {(count + scan_area - 1) / scan_area};
  Buffer<int> totals(device, squares.count);
  launch(device, {squares.count - 1},
         kernels::analysis::SumSquares{.count = count, .values = values, .totals = totals});
  launch(device, squares, kernels::analysis::ScanSquares{.count = count, .totals = totals, .values = values});
}

std::vector<WaveSweep> schedule_sweeps(std::span<const int> wave_starts, int thin, int lanes_per_row) {
  std::vector<WaveSweep> sweeps;
  for (int wave = 0; wave + 1 < std::ssize(wave_starts); ++wave) {
    const int rows = wave_starts[wave + 1] - wave_starts[wave];
    if (rows > thin) {
      sweeps.push_back(
          {wave, wave + 1, items(rows * lanes_per_row).count, items_per_group / lanes_per_row, lanes_per_row});
    } else if (!sweeps.empty() && sweeps.back().groups == 1 && wave - sweeps.back().first_wave < longest_chain) {
      ++sweeps.back().last_wave;
    } else {
      sweeps.push_back({wave, wave + 1, 1, thin, lanes_per_row});
    }
  }
  return sweeps;
}

}  // namespace

std::size_t WaveTriangle::bytes(std::size_t unknowns, std::size_t entries, std::size_t within) {
  return 5 * footprint((unknowns + 1) * sizeof(int)) + footprint(entries / 4 + unknowns) +
         footprint(within * sizeof(int)) + footprint((within - unknowns) * sizeof(Mirror));
}

std::size_t WaveTriangle::bytes_to_analyse(std::size_t unknowns) {
  return 3 * footprint((unknowns + 1) * sizeof(int)) + footprint(unknowns) + footprint(2 * sizeof(Frontier));
}

WaveTriangle::WaveTriangle(Device& device, const DevicePattern& pattern, Triangle triangle)
    : WaveTriangle(device, pattern, {triangle == Triangle::lower ? 1 : -1, 1}, {}) {
  if (device.shares_host_memory() && unknowns() / wide_for_threads < plan_.waves()) make_each_row_a_wave(triangle);
}

WaveTriangle::WaveTriangle(Device& device, const DevicePattern& pattern, Precedence precedence,
                           const Buffer<uchar>& colours)
    : pattern_entries(pattern.indices.size()), device_(&device) {
  const int unknowns = static_cast<int>(pattern.starts.size()) - 1;
  if (unknowns < 0 || (unknowns == 0 && pattern.indices.size() > 0)) refuse(pattern, require_valid);
  count_entries(pattern, precedence, colours);
  pattern_starts = pattern.starts.clone();
  order = Buffer<int>(device, unknowns);
  auto listed = Buffer<int>::zeros(device, unknowns), wave_sizes = Buffer<int>::zeros(device, unknowns + 1);
  Buffer<int> awaited(device, unknowns);
  launch(device, items(unknowns),
         kernels::analysis::ListEntries{.unknowns = unknowns,
                                        .pattern_starts = pattern.starts,
                                        .indices = pattern.indices,
                                        .roles = roles,
                                        .starts = starts,
                                        .mirror_starts = mirror_starts,
                                        .columns = columns,
                                        .mirrors = mirrors,
                                        .listed = listed,
                                        .awaited = awaited,
                                        .order = order,
                                        .wave_sizes = wave_sizes});
  launch(device, items(unknowns),
         kernels::analysis::SortMirrors{.unknowns = unknowns, .mirror_starts = mirror_starts, .mirrors = mirrors});
  find_waves(awaited, wave_sizes);
}

// Sets the roles and both kinds of starts, and makes room for the entries.
void WaveTriangle::count_entries(const DevicePattern& pattern, Precedence precedence, const Buffer<uchar>& colours) {
  const int unknowns = static_cast<int>(pattern.starts.size()) - 1;
  Device& device = *device_;
  roles = Buffer<uchar>(device, pattern_entries / 4 + unknowns);
  starts = Buffer<int>::zeros(device, unknowns + 1);
  mirror_starts = Buffer<int>::zeros(device, unknowns + 1);
  auto is_malformed = Buffer<int>::zeros(device, 1);
  launch(device, items(unknowns),
         kernels::analysis::CountEntries{.unknowns = unknowns,
                                         .entries = static_cast<int>(pattern_entries),
                                         .pattern_starts = pattern.starts,
                                         .indices = pattern.indices,
                                         .precedence = precedence,
                                         .colours = colours,
                                         .roles = roles,
                                         .lengths = starts,
                                         .mirror_lengths = mirror_starts,
                                         .is_malformed = is_malformed});
  sum_prefixes(device, starts);
  sum_prefixes(device, mirror_starts);
  if (is_malformed.download().front() != 0) refuse(pattern, require_valid);
  int entries = 0;
  starts.download({&entries, 1}, unknowns);
  columns = Buffer<int>(device, entries);
  mirrors = Buffer<Mirror>(device, entries - unknowns);
}

// Only the device knows how many launches it will take. The host guesses from the progress so far, and one too many
// does nothing.
void WaveTriangle::find_waves(Buffer<int>& awaited, Buffer<int>& wave_sizes) {
  Device& device = *device_;
  const int unknowns = this->unknowns(), thin = thin_wave();
  const int groups = std::min(unknowns / thin * 2 + 1, most_groups_for_a_wave);
  auto frontiers = Buffer<Frontier>::zeros(device, 2);
  Frontier reached = {0, 0};
  for (int turn = 0; reached.first < unknowns; frontiers.download({&reached, 1}, turn % 2)) {
    const Offset guess = turn == 0 ? std::min(first_launches, unknowns / thin)
                                   : Offset{turn} * (unknowns - reached.first) / reached.first;
    for (const Offset end = turn + 1 + std::min<Offset>(guess, most_launches); turn < end; ++turn) {
      launch(device, {groups},
             kernels::analysis::FindWaves{.groups = groups,
                                          .thin = thin,
                                          .lanes_per_row = lanes_per_row(),
                                          .turn = turn,
                                          .frontiers = frontiers,
                                          .mirror_starts = mirror_starts,
                                          .mirrors = mirrors,
                                          .awaited = awaited,
                                          .order = order,
                                          .wave_sizes = wave_sizes});
    }
  }
  plan_.wave_starts.resize(reached.wave + 1);
  wave_sizes.download(std::span(plan_.wave_starts).subspan(1));
  std::partial_sum(plan_.wave_starts.begin(), plan_.wave_starts.end(), plan_.wave_starts.begin());
  schedule();
}

void WaveTriangle::make_each_row_a_wave(Triangle triangle) {
  plan_.wave_starts.resize(unknowns() + 1);
  std::iota(plan_.wave_starts.begin(), plan_.wave_starts.end(), 0);
  HostVector<int> rows(plan_.wave_starts.begin(), plan_.wave_starts.end() - 1);
  if (triangle == Triangle::upper) std::ranges::reverse(rows);
  order.upload(rows);
  schedule();
}

void WaveTriangle::schedule() {
  wave_starts = Buffer<int>(*device_, plan_.wave_starts);
  plan_.sweeps = schedule_sweeps(plan_.wave_starts, thin_wave(), lanes_per_row());
}

// So that a lane has about four entries of an ordinary row.
int WaveTriangle::lanes_per_row() const {
  const std::size_t length = mirrors.size() / std::max(unknowns(), 1);
  return device_->shares_host_memory() ? 1
                                       : static_cast<int>(std::bit_ceil(std::min<std::size_t>((length + 3) / 4, 32)));
}

// So many rows one group is through before several would have begun.
int WaveTriangle::thin_wave() const { return device_->shares_host_memory() ? 4096 : most_row_shares / lanes_per_row(); }

const WavePlan& WaveTriangle::plan() const {
  if (plan_.order.size() == order.size()) return plan_;
  plan_.order = order.download();
  for (int wave = 0; wave < plan_.waves(); ++wave)
    std::sort(plan_.order.begin() + plan_.wave_starts[wave], plan_.order.begin() + plan_.wave_starts[wave + 1]);
  return plan_;
}

}  // namespace unclip::solver
