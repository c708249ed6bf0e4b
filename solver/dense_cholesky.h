#pragma once

#include <optional>
#include <span>
#include <vector>

#include "kernels/runtime/buffer.h"
#include "solver/error.h"
#include "solver/pattern.h"

namespace unclip {

enum class DenseInfo { empty, success, not_positive_definite };

/// The dense Cholesky factorisation A = L L^H, factored and kept on a device. `Scalar` is float, double or a
/// std::complex of either. Matrices are stored by columns. Results repeat bit for bit, whatever the number of threads.
/// Move-only. An object serves one thread at a time; any number of them may share a device.
template <class Scalar>
class DenseCholesky {
 public:
  explicit DenseCholesky(Device& device) : device_(&device) {}

  /// Factors the Hermitian matrix of which `triangle` is given; the other may hold anything. `info` says how that went.
  /// Throws std::invalid_argument or OutOfMemory.
  DenseCholesky& compute(const Buffer<Scalar>& matrix, int size, Triangle triangle = Triangle::lower);
  DenseCholesky& compute(std::span<const Scalar> matrix, int size, Triangle triangle = Triangle::lower);

  DenseInfo info() const;

  /// Replaces `columns` right-hand sides, which follow one another in `x`, by their solutions.
  /// Throws NotPositiveDefinite, with the column, if that is what `compute` found.
  void solve(Buffer<Scalar>& x, int columns = 1);
  void solve(std::span<Scalar> x, int columns = 1);

  /// L, with zeros above the diagonal. Throws as `solve` does.
  std::vector<Scalar> lower_factor() const;

 private:
  void factor();
  void require_factor() const;

  Device* device_;
  int size_ = 0;
  Buffer<Scalar> matrix_;
  std::optional<int> good_columns_;
};

}  // namespace unclip
