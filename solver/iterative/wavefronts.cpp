#include "solver/iterative/wavefronts.h"

#include "solver/iterative/analysis_kernels.h"

namespace unclip::solver {
namespace {

constexpr std::size_t waves_per_launch = 4;  // thin ones that take a GPU as long

/// A pattern with few waves of its own consists of small parts, which take few iterations in any order. Five
/// colours are the fewest that keep all the neighbours in a 13-point stencil apart.
int colours_for(int waves) { return waves <= 64 ? 5 : 16; }

std::size_t time_of_sweep(const WaveTriangle& triangle) {
  return triangle.waves() + waves_per_launch * triangle.sweeps().size();
}

WaveTriangle checked_for_symmetry(WaveTriangle triangle, const DevicePattern& pattern) {
  auto unmatched = Buffer<int>::zeros(triangle.device(), 1);
  launch(triangle.device(), items(triangle.unknowns()),
         kernels::analysis::FindAsymmetry{.unknowns = triangle.unknowns(),
                                          .starts = pattern.starts,
                                          .indices = pattern.indices,
                                          .unmatched = unmatched});
  if (unmatched.download().front() != 0) refuse(pattern, require_symmetric);
  return triangle;
}

}  // namespace

WaveTriangle analyse_symmetric(Device& device, const DevicePattern& pattern, Wavefronts wavefronts) {
  if (wavefronts == Wavefronts::kept || (wavefronts == Wavefronts::automatic && !device.info().is_gpu))
    return checked_for_symmetry({device, pattern, Triangle::lower}, pattern);

  // One triangle at a time, to keep within the memory that IncompleteCholesky promises.
  std::optional triangle = checked_for_symmetry({device, pattern, {1, 1}, {}}, pattern);
  const int count = colours_for(triangle->waves());
  if (triangle->waves() <= count) return std::move(*triangle);
  const std::size_t time_if_kept = time_of_sweep(*triangle);
  Buffer<uchar> colours(device, triangle->unknowns());
  for (const WaveSweep& next : triangle->sweeps()) {
    launch(device, {next.groups},
           kernels::analysis::ColourWaves{.sweep = next,
                                          .count = count,
                                          .wave_starts = triangle->wave_starts,
                                          .order = triangle->order,
                                          .starts = triangle->starts,
                                          .columns = triangle->columns,
                                          .colours = colours});
  }
  triangle.emplace(device, pattern, Precedence{1, count}, colours);
  if (wavefronts == Wavefronts::automatic && 2 * time_of_sweep(*triangle) > time_if_kept)
    triangle.emplace(device, pattern, Triangle::lower);
  return std::move(*triangle);
}

}  // namespace unclip::solver
