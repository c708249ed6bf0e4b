#pragma once

#include "solver/iterative/wave_kernels.h"
#include "solver/iterative/wave_triangle.h"

namespace unclip::solver {

/// The vectors and the loop of conjugate gradients, for one right-hand side at a time.
template <class Scalar>
class ConjugateGradients {
 public:
  struct Outcome {
    int iterations;
    double residual;
  };

  static std::size_t bytes(std::size_t unknowns);

  /// `matrix` is the lower triangle of A, and `factor` that of the preconditioner. All three must outlive the object.
  ConjugateGradients(const WaveTriangle& triangle, const Buffer<Scalar>& matrix, const Buffer<Scalar>& factor);

  /// Each takes or gives one of the caller's vectors. Until a guess is set, it is zero.
  void set_right_hand_side(const Buffer<Scalar>& b, int column);
  void set_right_hand_side(std::span<const Scalar> b, int column);
  void set_guess(const Buffer<Scalar>& x, int column) { copy(x, column, x_, 0); }
  void set_guess(std::span<const Scalar> x, int column) { x_.upload(x.subspan(x_.size() * column, length_)); }
  void get_solution(Buffer<Scalar>& x, int column) { copy(x_, 0, x, column); }
  void get_solution(std::span<Scalar> x, int column) { x_.download(x.subspan(x_.size() * column, length_)); }

  /// Turns the guess in x into the solution, or throws as IncompleteCholesky::solve does.
  Outcome run(double tolerance, int most_iterations, bool checks_residual);

 private:
  using Kernels = kernels::Waves<Scalar>;
  using Sums = typename Kernels::Sums;
  using Progress = typename Kernels::Progress;

  void copy(const Buffer<Scalar>& source, int from_column, Buffer<Scalar>& target, int to_column);
  void sum_parts(const Buffer<Scalar>& a, const Buffer<Scalar>& b);
  Sums read_sums(const Buffer<Scalar>& a, const Buffer<Scalar>& b);
  double norm(const Buffer<Scalar>& a);
  void multiply(const Buffer<Scalar>& vector, bool absolute);
  double rounding_error();
  double restart();
  void iterate();
  Progress descend(Progress progress);

  const WaveTriangle& triangle_;
  const Buffer<Scalar>& matrix_;
  const Buffer<Scalar>& factor_;
  Device& device_;
  int length_;
  Buffer<Scalar> b_, x_, r_, p_, work_;
  Buffer<Sums> sums_;
  Buffer<Progress> progress_;
  Scalar scale_ = 1;  // of all that is summed, so that squares neither overflow nor vanish
};

}  // namespace unclip::solver
