#include "solver/triangular.h"

#include <algorithm>

#include "solver/arguments.h"

namespace unclip {

using namespace solver;

namespace {

constexpr int columns_at_once = 8;  // right-hand sides: bounds the memory of a solve

WavePlan plan_triangle(const Device& device, const Pattern& pattern, Triangle triangle, Diagonal diagonal) {
  require_valid(pattern, device.threads());
  if (pattern.rows != pattern.columns) throw std::invalid_argument("the matrix is not square");
  HostVector<int> sequence = natural_sequence(pattern);
  if (triangle == Triangle::upper) std::ranges::reverse(sequence);
  WavePlan plan = plan_waves(device.info(), pattern, sequence);
  if (diagonal == Diagonal::unit) {
    for (int row = 0; row < pattern.rows; ++row) plan.sources[plan.starts[row + 1] - 1] = -1;
  }
  return plan;
}

}  // namespace

template <class Scalar>
TriangularSolver<Scalar>::TriangularSolver(Device& device, const Pattern& pattern, Triangle triangle, Diagonal diagonal)
    : triangle_(device, plan_triangle(device, pattern, triangle, diagonal)),
      pattern_entries_(pattern.indices.size()),
      diagonal_(diagonal),
      values_(device, plan().columns.size()) {}

template <class Scalar>
void TriangularSolver<Scalar>::take_values(const auto& values) {
  require_size("the matrix", values.size(), pattern_entries_);
  has_values_ = false;
  triangle_.gather_values(values, diagonal_ == Diagonal::unit ? 1 : 0, values_);
  if (const int row = triangle_.inspect(values_).zero; row < plan().unknowns()) throw ZeroDiagonal(row);
  has_values_ = true;
}

template <class Scalar>
void TriangularSolver<Scalar>::substitute(auto& x, int columns, bool transposed) const {
  require_factored(has_values_);
  require_size("the right-hand side", x.size(), plan().order.size(), columns);
  for (int first = 0; first < columns; first += columns_at_once) {
    Buffer<Scalar> ordered(triangle_.device(), plan().order.size() * std::min(columns - first, columns_at_once));
    triangle_.gather(x, first, ordered);
    transposed ? triangle_.solve_transposed(values_, ordered) : triangle_.solve(values_, ordered);
    triangle_.scatter(ordered, x, first);
  }
}

template <class Scalar>
void TriangularSolver<Scalar>::set_values(const Buffer<Scalar>& values) {
  take_values(values);
}

template <class Scalar>
void TriangularSolver<Scalar>::set_values(std::span<const Scalar> values) {
  take_values(values);
}

template <class Scalar>
void TriangularSolver<Scalar>::solve(Buffer<Scalar>& x, int columns) const {
  substitute(x, columns, false);
}

template <class Scalar>
void TriangularSolver<Scalar>::solve(std::span<Scalar> x, int columns) const {
  require_finite("the right-hand side", x);
  substitute(x, columns, false);
}

template <class Scalar>
void TriangularSolver<Scalar>::solve_transposed(Buffer<Scalar>& x, int columns) const {
  substitute(x, columns, true);
}

template <class Scalar>
void TriangularSolver<Scalar>::solve_transposed(std::span<Scalar> x, int columns) const {
  require_finite("the right-hand side", x);
  substitute(x, columns, true);
}

template <class Scalar>
SparseMatrix<Scalar> TriangularSolver<Scalar>::upper_factor() const {
  require_factored(has_values_);
  return triangle_.download_transposed(values_);
}

template class TriangularSolver<float>;
template class TriangularSolver<double>;

}  // namespace unclip
