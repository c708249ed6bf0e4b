#pragma once

#include <span>

#include "solver/error.h"
#include "solver/iterative/wave_triangle.h"

namespace unclip {

enum class Diagonal { stored, unit };

/// Solves with a sparse triangular matrix T or its transpose, in float or double, by waves. The matrix stays on
/// the device, and a solve never waits for it. Results repeat bit for bit, whatever the number of threads.
/// Move-only; one thread at a time.
template <class Scalar>
class TriangularSolver {
 public:
  /// Analyses one triangle of a square pattern. Entries outside it are ignored, as is a stored diagonal if it is
  /// `unit`. Throws std::invalid_argument.
  TriangularSolver(Device& device, const Pattern& pattern, Triangle triangle, Diagonal diagonal = Diagonal::stored);
  /// Likewise for a pattern on the device, which is not needed afterwards.
  TriangularSolver(Device& device, const DevicePattern& pattern, Triangle triangle,
                   Diagonal diagonal = Diagonal::stored);

  /// Copies the values of the pattern. May be called again with others. Throws ZeroDiagonal, or std::invalid_argument
  /// for one that is not finite.
  void set_values(const Buffer<Scalar>& values);
  void set_values(std::span<const Scalar> values);

  /// x = T^-1 x, for `columns` right-hand sides that follow one another.
  void solve(Buffer<Scalar>& x, int columns = 1) const;
  void solve(std::span<Scalar> x, int columns = 1) const;
  /// x = T^-T x
  void solve_transposed(Buffer<Scalar>& x, int columns = 1) const;
  void solve_transposed(std::span<Scalar> x, int columns = 1) const;

  /// T^T, permuted to an upper triangle. Row i of it belongs to the unknown plan().order[i].
  SparseMatrix<Scalar> upper_factor() const;
  const solver::WavePlan& plan() const { return triangle_.plan(); }

 private:
  void substitute(Buffer<Scalar>& x, int columns, bool transposed) const;
  void substitute(std::span<Scalar> x, int columns, bool transposed) const;

  solver::WaveTriangle triangle_;
  Diagonal diagonal_;
  Buffer<Scalar> values_{triangle_.device(), triangle_.columns.size()};
  bool has_values_ = false;
};

}  // namespace unclip
