#pragma once

#include <span>
#include <type_traits>

#include "solver/error.h"
#include "solver/iterative/wavefronts.h"

namespace unclip {

/// When conjugate gradients stop, for each right-hand side.
template <class Scalar>
struct Convergence {
  /// For |b - A x| / |b|. The relative error of x may be this times the condition number. A tolerance below the
  /// precision still pays: the error goes on falling after rounding has stopped the true residual.
  double tolerance = std::is_same_v<Scalar, float> ? 1e-8 : 1e-14;
  int most_iterations = 50000;
  /// Whether the true residual must meet the tolerance, or only the one that the iteration carries along. The latter is
  /// for a caller that corrects the solution itself, and works up to the limit of the precision.
  bool checks_residual = true;
};

/// The worst over the right-hand sides.
struct IterationReport {
  int iterations = 0;
  /// |b - A x| / |b|, computed afresh. It passes the tolerance only by the rounding error of A x.
  double residual = 0;
  double shift = 0;  ///< the factor is that of A + shift diag(A)
};

/// The incomplete factorisation P A P^T ~ L L^T without fill, IC(0), and conjugate gradients around it, in float or
/// double, on a device. Its memory is in proportion to the matrix. Results repeat bit for bit, whatever the number of
/// threads. Move-only; one thread at a time.
template <class Scalar>
class IncompleteCholesky {
 public:
  /// A bound on the device memory that the object ever holds, for a pattern with so many entries, all of the diagonal
  /// among them. The caller's buffers come on top, but that of the values is free once `factor` returns.
  static std::size_t peak_bytes(std::size_t unknowns, std::size_t entries);

  /// Analyses a symmetric pattern, both triangles of it. Throws std::invalid_argument or OutOfMemory.
  IncompleteCholesky(Device& device, const Pattern& pattern, Wavefronts wavefronts = Wavefronts::automatic);
  /// Likewise for a pattern on the device, which is not needed afterwards.
  IncompleteCholesky(Device& device, const DevicePattern& pattern, Wavefronts wavefronts = Wavefronts::automatic);

  /// Copies and factors the symmetric matrix that has these values in the pattern, shifting its diagonal until no pivot
  /// breaks down. May be called again with others. Throws NotPositiveDefinite, or std::invalid_argument for a value
  /// that is not finite.
  void factor(const Buffer<Scalar>& values);
  void factor(std::span<const Scalar> values);

  /// Replaces `columns` right-hand sides, which follow one another in `x`, by their solutions. Throws NotConverged, or
  /// SolverError if the iteration finds that the matrix is not positive definite.
  IterationReport solve(Buffer<Scalar>& x, int columns = 1, Convergence<Scalar> until = {}) const;
  IterationReport solve(std::span<Scalar> x, int columns = 1, Convergence<Scalar> until = {}) const;

  /// Likewise for the right-hand sides `b`, starting from the guesses in `x`.
  IterationReport improve(const Buffer<Scalar>& b, Buffer<Scalar>& x, int columns = 1,
                          Convergence<Scalar> until = {}) const;
  IterationReport improve(std::span<const Scalar> b, std::span<Scalar> x, int columns = 1,
                          Convergence<Scalar> until = {}) const;

  /// L^T. Row i of it belongs to the unknown plan().order[i].
  SparseMatrix<Scalar> upper_factor() const;
  const solver::WavePlan& plan() const { return triangle_.plan(); }
  double shift() const { return shift_; }

 private:
  void take_matrix(const Buffer<Scalar>& values);
  void factor_with_shifts();
  int first_breakdown();
  IterationReport iterate(const auto& b, auto& x, bool has_guess, int columns, Convergence<Scalar> until) const;

  solver::WaveTriangle triangle_;
  Buffer<Scalar> matrix_{triangle_.device(), triangle_.columns.size()}, factor_{triangle_.device(), matrix_.size()};
  Scalar shift_ = 0;
  bool factored_ = false;
};

}  // namespace unclip
