#include "solver/iterative/wave_values.h"

#include <array>
#include <string>

#include "solver/entries.h"
#include "solver/iterative/wave_kernels.h"
#include "solver/ordering/column_tree.h"

namespace unclip::solver {

template <class Scalar>
DiagonalFlaws gather_values(const WaveTriangle& triangle, const Buffer<Scalar>& source, bool has_unit_diagonal,
                            Buffer<Scalar>& values) {
  const int unknowns = triangle.unknowns();
  Buffer<int> flaws(triangle.device(), std::array{unknowns, unknowns, unknowns});
  launch(triangle.device(), items(unknowns),
         typename kernels::Waves<Scalar>::GatherValues{.unknowns = unknowns,
                                                       .is_unit = static_cast<int>(has_unit_diagonal),
                                                       .pattern_starts = triangle.pattern_starts,
                                                       .roles = triangle.roles,
                                                       .starts = triangle.starts,
                                                       .source = source,
                                                       .values = values,
                                                       .flaws = flaws});
  const std::vector<int> rows = flaws.download();
  if (rows[0] < unknowns) {
    throw std::invalid_argument("row " + std::to_string(rows[0]) + " of the matrix has a value that is not finite");
  }
  return {rows[1], rows[2]};
}

template <class Scalar>
void sweep(const WaveTriangle& triangle, const Buffer<Scalar>& values, bool transposed, Buffer<Scalar>& x) {
  using Kernels = kernels::Waves<Scalar>;
  const Buffer<int> unused;  // each buffer in a launch costs the driver time
  const Buffer<Mirror> no_mirrors;
  const std::vector<WaveSweep>& sweeps = triangle.sweeps();
  for (std::size_t step = 0; step < sweeps.size(); ++step) {
    const WaveSweep& next = sweeps[transposed ? sweeps.size() - 1 - step : step];
    const Groups groups = {next.groups * static_cast<int>(x.size() / triangle.unknowns())};
    launch(triangle.device(), groups,
           typename Kernels::SweepWaves{.sweep = next,
                                        .transposed = static_cast<int>(transposed),
                                        .unknowns = triangle.unknowns(),
                                        .wave_starts = triangle.wave_starts,
                                        .order = triangle.order,
                                        .starts = triangle.starts,
                                        .columns = transposed ? unused : triangle.columns,
                                        .mirror_starts = transposed ? triangle.mirror_starts : unused,
                                        .mirrors = transposed ? triangle.mirrors : no_mirrors,
                                        .values = values,
                                        .vectors = x});
  }
}

template <class Scalar>
SparseMatrix<Scalar> download_transposed(const WaveTriangle& triangle, const Buffer<Scalar>& values) {
  const std::vector<Scalar> lower = values.download();
  const std::vector<int> starts = triangle.starts.download(), columns = triangle.columns.download();
  const auto positions = inverse_permutation(triangle.plan().order);
  std::vector<Entry<Scalar>> entries;
  for (int row = 0; row < triangle.unknowns(); ++row) {
    for (int entry = starts[row]; entry < starts[row + 1]; ++entry)
      entries.push_back({positions[columns[entry]], positions[row], lower[entry]});
  }
  return matrix_from_entries<Scalar>(triangle.unknowns(), triangle.unknowns(), entries);
}

template DiagonalFlaws gather_values(const WaveTriangle&, const Buffer<float>&, bool, Buffer<float>&);
template DiagonalFlaws gather_values(const WaveTriangle&, const Buffer<double>&, bool, Buffer<double>&);
template void sweep(const WaveTriangle&, const Buffer<float>&, bool, Buffer<float>&);
template void sweep(const WaveTriangle&, const Buffer<double>&, bool, Buffer<double>&);
template SparseMatrix<float> download_transposed(const WaveTriangle&, const Buffer<float>&);
template SparseMatrix<double> download_transposed(const WaveTriangle&, const Buffer<double>&);

}  // namespace unclip::solver
