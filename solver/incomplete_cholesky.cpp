#include "solver/incomplete_cholesky.h"

#include <algorithm>
#include <array>

#include "solver/arguments.h"
#include "solver/iterative/conjugate_gradients.h"
#include "solver/iterative/wave_kernels.h"
#include "solver/iterative/wave_values.h"

namespace unclip {

using namespace solver;

namespace {

// Of the diagonal. A quarter of this keeps the biharmonic operator's pivots positive, but its solves are then unstable.
constexpr float first_shift = 1.0F / 64;

}  // namespace

template <class Scalar>
std::size_t IncompleteCholesky<Scalar>::peak_bytes(std::size_t unknowns, std::size_t entries) {
  const std::size_t lower = (std::max(entries, unknowns) + unknowns) / 2;
  const std::size_t triangle = footprint(lower * sizeof(Scalar));
  const std::size_t while_analysing = footprint((unknowns + 1) * sizeof(int)) + footprint(entries * sizeof(int)) +
                                      WaveTriangle::bytes_to_analyse(unknowns);
  const std::size_t while_copying = triangle + footprint(entries * sizeof(Scalar)) + footprint(3 * sizeof(int));
  const std::size_t while_solving = 2 * triangle + ConjugateGradients<Scalar>::bytes(unknowns);
  return WaveTriangle::bytes(unknowns, entries, lower) + std::max({while_analysing, while_copying, while_solving});
}

template <class Scalar>
IncompleteCholesky<Scalar>::IncompleteCholesky(Device& device, const Pattern& pattern, Wavefronts wavefronts)
    : triangle_(with_square_pattern(device, pattern, [&](const DevicePattern& on_device) {
        return analyse_symmetric(device, on_device, wavefronts);
      })) {}

template <class Scalar>
IncompleteCholesky<Scalar>::IncompleteCholesky(Device& device, const DevicePattern& pattern, Wavefronts wavefronts)
    : triangle_(analyse_symmetric(device, pattern, wavefronts)) {}

// The first row whose pivot is not positive; the number of unknowns for none.
template <class Scalar>
int IncompleteCholesky<Scalar>::first_breakdown() {
  Buffer<int> failure(triangle_.device(), std::array{triangle_.unknowns()});
  for (const WaveSweep& next : triangle_.sweeps()) {
    launch(triangle_.device(), {next.groups},
           typename solver::kernels::Waves<Scalar>::FactorIncompletely{.sweep = next,
                                                                       .shift = shift_,
                                                                       .wave_starts = triangle_.wave_starts,
                                                                       .order = triangle_.order,
                                                                       .starts = triangle_.starts,
                                                                       .columns = triangle_.columns,
                                                                       .mirror_starts = triangle_.mirror_starts,
                                                                       .mirrors = triangle_.mirrors,
                                                                       .matrix = matrix_,
                                                                       .factor = factor_,
                                                                       .failure = failure});
  }
  return failure.download().front();
}

template <class Scalar>
void IncompleteCholesky<Scalar>::take_matrix(const Buffer<Scalar>& values) {
  const auto [zero, negative] = gather_values(triangle_, values, false, matrix_);
  if (std::min(zero, negative) < triangle_.unknowns()) throw NotPositiveDefinite(std::min(zero, negative));
}

template <class Scalar>
void IncompleteCholesky<Scalar>::factor_with_shifts() {
  const int unknowns = triangle_.unknowns();
  if (factor_.size() != matrix_.size()) factor_ = Buffer<Scalar>(triangle_.device(), matrix_.size());
  shift_ = 0;
  for (int failed = first_breakdown(); failed < unknowns; failed = first_breakdown()) {
    // By now a definite matrix would be diagonally dominant, once scaled, and such a matrix cannot break down.
    if (shift_ > static_cast<Scalar>(unknowns)) throw NotPositiveDefinite(failed);
    shift_ = std::max<Scalar>(2 * shift_, first_shift);
  }
  factored_ = true;
}

template <class Scalar>
IterationReport IncompleteCholesky<Scalar>::iterate(const auto& b, auto& x, bool has_guess, int columns,
                                                    Convergence<Scalar> until) const {
  require_factored(factored_);
  require_size("the right-hand side", b.size(), triangle_.unknowns(), columns);
  require_size("the guess", x.size(), triangle_.unknowns(), columns);
  if (!(until.tolerance > 0) || until.most_iterations < 0) {
    throw std::invalid_argument("the tolerance must be positive, and the number of iterations not negative");
  }
  IterationReport report = {.shift = shift_};
  if (x.size() == 0) return report;
  ConjugateGradients<Scalar> iteration(triangle_, matrix_, factor_);
  for (int column = 0; column < columns; ++column) {
    iteration.set_right_hand_side(b, column);
    if (has_guess) iteration.set_guess(x, column);
    const auto [iterations, residual] = iteration.run(until.tolerance, until.most_iterations, until.checks_residual);
    iteration.get_solution(x, column);
    report.iterations = std::max(report.iterations, iterations);
    report.residual = std::max(report.residual, residual);
  }
  return report;
}

template <class Scalar>
void IncompleteCholesky<Scalar>::factor(const Buffer<Scalar>& values) {
  require_size("the matrix", values.size(), triangle_.pattern_entries);
  factored_ = false;
  take_matrix(values);
  factor_with_shifts();
}

template <class Scalar>
void IncompleteCholesky<Scalar>::factor(std::span<const Scalar> values) {
  require_size("the matrix", values.size(), triangle_.pattern_entries);
  factored_ = false;
  factor_ = {};  // which leaves room for the values
  take_matrix(Buffer<Scalar>::borrow(triangle_.device(), values));
  factor_with_shifts();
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
  return download_transposed(triangle_, factor_);
}

template class IncompleteCholesky<float>;
template class IncompleteCholesky<double>;

}  // namespace unclip
