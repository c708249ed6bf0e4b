#include "solver/triangular.h"

#include "solver/arguments.h"
#include "solver/iterative/wave_values.h"

namespace unclip {

using namespace solver;

template <class Scalar>
TriangularSolver<Scalar>::TriangularSolver(Device& device, const Pattern& pattern, Triangle triangle, Diagonal diagonal)
    : triangle_(with_square_pattern(
          device, pattern, [&](const DevicePattern& on_device) { return WaveTriangle(device, on_device, triangle); })),
      diagonal_(diagonal) {}

template <class Scalar>
TriangularSolver<Scalar>::TriangularSolver(Device& device, const DevicePattern& pattern, Triangle triangle,
                                           Diagonal diagonal)
    : triangle_(device, pattern, triangle), diagonal_(diagonal) {}

template <class Scalar>
void TriangularSolver<Scalar>::set_values(const Buffer<Scalar>& values) {
  require_size("the matrix", values.size(), triangle_.pattern_entries);
  has_values_ = false;
  const int row = gather_values(triangle_, values, diagonal_ == Diagonal::unit, values_).zero;
  if (row < triangle_.unknowns()) throw ZeroDiagonal(row);
  has_values_ = true;
}

template <class Scalar>
void TriangularSolver<Scalar>::set_values(std::span<const Scalar> values) {
  set_values(Buffer<Scalar>::borrow(triangle_.device(), values));
}

template <class Scalar>
void TriangularSolver<Scalar>::substitute(Buffer<Scalar>& x, int columns, bool transposed) const {
  require_factored(has_values_);
  require_size("the right-hand side", x.size(), triangle_.unknowns(), columns);
  sweep(triangle_, values_, transposed, x);
}

template <class Scalar>
void TriangularSolver<Scalar>::substitute(std::span<Scalar> x, int columns, bool transposed) const {
  constexpr int columns_at_once = 8;  // bounds the memory of a solve
  require_finite("the right-hand side", x);
  require_factored(has_values_);
  require_size("the right-hand side", x.size(), triangle_.unknowns(), columns);
  work_in_parts(triangle_.device(), x, columns, columns_at_once,
                [&](Buffer<Scalar>& part, int) { sweep(triangle_, values_, transposed, part); });
}

template <class Scalar>
void TriangularSolver<Scalar>::solve(Buffer<Scalar>& x, int columns) const {
  substitute(x, columns, false);
}

template <class Scalar>
void TriangularSolver<Scalar>::solve(std::span<Scalar> x, int columns) const {
  substitute(x, columns, false);
}

template <class Scalar>
void TriangularSolver<Scalar>::solve_transposed(Buffer<Scalar>& x, int columns) const {
  substitute(x, columns, true);
}

template <class Scalar>
void TriangularSolver<Scalar>::solve_transposed(std::span<Scalar> x, int columns) const {
  substitute(x, columns, true);
}

template <class Scalar>
SparseMatrix<Scalar> TriangularSolver<Scalar>::upper_factor() const {
  require_factored(has_values_);
  return download_transposed(triangle_, values_);
}

template class TriangularSolver<float>;
template class TriangularSolver<double>;

}  // namespace unclip
