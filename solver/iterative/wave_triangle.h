#pragma once

#include <span>

#include "kernels/runtime/buffer.h"
#include "solver/iterative/wave_plan.h"

namespace unclip::solver {

/// The first rows, in the caller's numbering, whose diagonal is zero and negative; the number of rows for none.
struct DiagonalFlaws {
  int zero, negative;
};

/// A wave plan on a device, and what can be done with values and vectors that follow its order.
template <class Scalar>
class WaveTriangle {
 public:
  /// The device memory for a triangle of so many entries, its diagonal included.
  static std::size_t bytes(std::size_t unknowns, std::size_t entries);

  WaveTriangle(Device& device, WavePlan plan);

  Device& device() const { return *device_; }
  const WavePlan& plan() const { return plan_; }

  /// Picks the triangle from the values of the pattern, with `absent` for an entry that has no source.
  void gather_values(const Buffer<Scalar>& source, Scalar absent, Buffer<Scalar>& values) const;
  void gather_values(std::span<const Scalar> source, Scalar absent, Buffer<Scalar>& values) const;
  /// Throws std::invalid_argument for a value that is not finite.
  DiagonalFlaws inspect(const Buffer<Scalar>& values) const;

  /// Permute as many vectors as `ordered` holds, from `first_column` of the caller's and back.
  void gather(const Buffer<Scalar>& source, int first_column, Buffer<Scalar>& ordered) const;
  void gather(std::span<const Scalar> source, int first_column, Buffer<Scalar>& ordered) const;
  void scatter(const Buffer<Scalar>& ordered, Buffer<Scalar>& target, int first_column) const;
  void scatter(const Buffer<Scalar>& ordered, std::span<Scalar> target, int first_column) const;

  /// x = L^-1 x and x = L^-T x, for all the vectors in `x`.
  void solve(const Buffer<Scalar>& values, Buffer<Scalar>& x) const;
  void solve_transposed(const Buffer<Scalar>& values, Buffer<Scalar>& x) const;

  /// L^T by rows. Rows and columns are positions in the plan's order.
  SparseMatrix<Scalar> download_transposed(const Buffer<Scalar>& values) const;

 private:
  int columns_in(const Buffer<Scalar>& x) const { return x.size() ? static_cast<int>(x.size() / order.size()) : 0; }

  Device* device_;
  WavePlan plan_;

 public:
  /// The plan's arrays, for kernels.
  Buffer<int> order, wave_starts, starts, columns, mirror_starts;
  Buffer<Mirror> mirrors;
};

}  // namespace unclip::solver
