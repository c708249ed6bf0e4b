#include "solver/incomplete_cholesky.h"

#include <algorithm>
#include <array>

#include "solver/arguments.h"
#include "solver/iterative/conjugate_gradients.h"
#include "solver/iterative/wave_kernels.h"

namespace unclip {

using namespace solver;

namespace {

constexpr int wrapped_waves = 32;
// Of the diagonal. A quarter of this keeps the biharmonic operator's pivots positive, but its solves are then unstable.
constexpr float first_shift = 1.0F / 64;

WavePlan plan_symmetric(const Device& device, const Pattern& pattern, Wavefronts wavefronts) {
  require_symmetric(pattern, device.threads());
  const bool wrap = wavefronts == Wavefronts::automatic ? device.info().is_gpu : wavefronts == Wavefronts::wrapped;
  return plan_waves(device.info(), pattern, wrap ? wrap_wavefronts(pattern, wrapped_waves) : natural_sequence(pattern));
}

}  // namespace

template <class Scalar>
std::size_t IncompleteCholesky<Scalar>::peak_bytes(std::size_t unknowns, std::size_t entries) {
  const std::size_t lower = (std::max(entries, unknowns) + unknowns) / 2;
  const std::size_t while_factoring = footprint(std::max<std::size_t>(lower, 3) * sizeof(int));
  return WaveTriangle<Scalar>::bytes(unknowns, lower) + 2 * footprint(lower * sizeof(Scalar)) +
         std::max(while_factoring, ConjugateGradients<Scalar>::bytes(unknowns));
}

template <class Scalar>
IncompleteCholesky<Scalar>::IncompleteCholesky(Device& device, const Pattern& pattern, Wavefronts wavefronts)
    : triangle_(device, plan_symmetric(device, pattern, wavefronts)),
      pattern_entries_(pattern.indices.size()),
      matrix_(device, plan().columns.size()),
      factor_(device, plan().columns.size()) {}

// The position of the first pivot that is not positive; the number of unknowns for none.
template <class Scalar>
int IncompleteCholesky<Scalar>::first_breakdown() {
  Buffer<int> failure(triangle_.device(), std::array{plan().unknowns()});
  for (const WaveSweep& sweep : plan().sweeps) {
    launch(triangle_.device(), {sweep.groups},
           typename solver::kernels::Waves<Scalar>::FactorIncompletely{.sweep = sweep,
                                                                       .shift = shift_,
                                                                       .wave_starts = triangle_.wave_starts,
                                                                       .starts = triangle_.starts,
                                                                       .columns = triangle_.columns,
                                                                       .matrix = matrix_,
                                                                       .factor = factor_,
                                                                       .failure = failure});
  }
  return failure.download().front();
}

template <class Scalar>
void IncompleteCholesky<Scalar>::factor_with_shifts(const auto& values) {
  require_size("the matrix", values.size(), pattern_entries_);
  factored_ = false;
  triangle_.gather_values(values, 0, matrix_);
  const int unknowns = plan().unknowns();
  const auto [zero, negative] = triangle_.inspect(matrix_);
  if (std::min(zero, negative) < unknowns) throw NotPositiveDefinite(std::min(zero, negative));

  shift_ = 0;
  for (int failed = first_breakdown(); failed < unknowns; failed = first_breakdown()) {
    // By now a definite matrix would be diagonally dominant, once scaled, and such a matrix cannot break down.
    if (shift_ > static_cast<Scalar>(unknowns)) throw NotPositiveDefinite(plan().order[failed]);
    shift_ = std::max<Scalar>(2 * shift_, first_shift);
  }
  factored_ = true;
}

template <class Scalar>
IterationReport IncompleteCholesky<Scalar>::iterate(const auto& b, auto& x, bool has_guess, int columns,
                                                    Convergence<Scalar> until) const {
  require_factored(factored_);
  require_size("the right-hand side", b.size(), plan().order.size(), columns);
  require_size("the guess", x.size(), plan().order.size(), columns);
  if (!(until.tolerance > 0) || until.most_iterations < 0) {
    throw std::invalid_argument("the tolerance must be positive, and the number of iterations not negative");
  }
  IterationReport report = {.shift = shift_};
  if (x.size() == 0) return report;
  ConjugateGradients<Scalar> iteration(triangle_, matrix_, factor_);
  for (int column = 0; column < columns; ++column) {
    triangle_.gather(b, column, iteration.b());
    has_guess ? triangle_.gather(x, column, iteration.x()) : iteration.x().clear();
    const auto [iterations, residual] = iteration.run(until.tolerance, until.most_iterations, until.checks_residual);
    triangle_.scatter(iteration.x(), x, column);
    report.iterations = std::max(report.iterations, iterations);
    report.residual = std::max(report.residual, residual);
  }
  return report;
}

template <class Scalar>
void IncompleteCholesky<Scalar>::factor(const Buffer<Scalar>& values) {
  factor_with_shifts(values);
}

template <class Scalar>
void IncompleteCholesky<Scalar>::factor(std::span<const Scalar> values) {
  factor_with_shifts(values);
}

template <class Scalar>
IterationReport IncompleteCholesky<Scalar>::solve(Buffer<Scalar>& x, int columns, Convergence<Scalar> until) const {
  return iterate(x, x, false, columns, until);
}

template <class Scalar>
IterationReport IncompleteCholesky<Scalar>::solve(std::span<Scalar> x, int columns, Convergence<Scalar> until) const {
  return iterate(x, x, false, columns, until);
}

template <class Scalar>
IterationReport IncompleteCholesky<Scalar>::improve(const Buffer<Scalar>& b, Buffer<Scalar>& x, int columns,
                                                    Convergence<Scalar> until) const {
  return iterate(b, x, true, columns, until);
}

template <class Scalar>
IterationReport IncompleteCholesky<Scalar>::improve(std::span<const Scalar> b, std::span<Scalar> x, int columns,
                                                    Convergence<Scalar> until) const {
  return iterate(b, x, true, columns, until);
}

template <class Scalar>
SparseMatrix<Scalar> IncompleteCholesky<Scalar>::upper_factor() const {
  require_factored(factored_);
  return triangle_.download_transposed(factor_);
}

template class IncompleteCholesky<float>;
template class IncompleteCholesky<double>;

}  // namespace unclip
