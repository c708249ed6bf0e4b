#pragma once

#include "solver/device_pattern.h"
#include "solver/iterative/wave_plan.h"

namespace unclip::solver {

/// One triangle of a square pattern and its waves, which are found and kept on a device. Rows and columns keep the
/// caller's numbers, so no vector is ever permuted.
class WaveTriangle {
 public:
  /// The device memory that it keeps for a pattern of so many entries, of which `within` are in the triangle or on its
  /// diagonal. While it is made, it takes `bytes_to_analyse` more.
  static std::size_t bytes(std::size_t unknowns, std::size_t entries, std::size_t within);
  static std::size_t bytes_to_analyse(std::size_t unknowns);

  /// Throws std::invalid_argument for a malformed pattern.
  WaveTriangle(Device& device, const DevicePattern& pattern, Triangle triangle);

  /// In any order, and with its true waves even on the CPU. `colours` has one for each unknown, if there are several.
  WaveTriangle(Device& device, const DevicePattern& pattern, Precedence precedence, const Buffer<uchar>& colours);

  Device& device() const { return *device_; }
  int unknowns() const { return static_cast<int>(starts.size()) - 1; }
  int waves() const { return plan_.waves(); }
  const std::vector<WaveSweep>& sweeps() const { return plan_.sweeps; }
  /// The first call downloads the order.
  const WavePlan& plan() const;

  std::size_t pattern_entries;
  Buffer<int> pattern_starts;  ///< a copy of the caller's
  Buffer<uchar> roles;         ///< of the pattern's entries: see waves.h
  Buffer<int> starts;          ///< of the triangle's rows
  Buffer<int> columns;         ///< ascending in each row, but that it ends in its diagonal
  Buffer<int> mirror_starts;   ///< of its columns
  Buffer<Mirror> mirrors;      ///< by ascending rows, without the diagonal
  Buffer<int> order;           ///< the rows, wave by wave
  Buffer<int> wave_starts;     ///< in `order`, and one more for the end

 private:
  void count_entries(const DevicePattern& pattern, Precedence precedence, const Buffer<uchar>& colours);
  void find_waves(Buffer<int>& awaited, Buffer<int>& wave_sizes);
  void make_each_row_a_wave(Triangle triangle);
  void schedule();

  int lanes_per_row() const;
  int thin_wave() const;

  Device* device_;
  mutable WavePlan plan_;
};

}  // namespace unclip::solver
