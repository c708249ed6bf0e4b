#pragma once

#include <functional>
#include <memory>
#include <span>

#include "solver/multifrontal/block_store.h"
#include "solver/plan.h"

namespace unclip::solver {

/// The parts of a plan that every multifrontal kernel reads.
struct DeviceForest {
  DeviceForest(Device& device, const Plan& plan);
  static std::size_t bytes(const Plan& plan);

  Buffer<Front> fronts;
  Buffer<int> order, places;
};

/// A lower triangular factor L, stored as the panels of a plan's fronts, and the solves with it.
template <class Scalar>
class Panels {
 public:
  /// Right-hand sides are taken so many at a time, which bounds the memory of a solve.
  static constexpr int columns_at_once = 4;
  static std::size_t solve_bytes(const Plan& plan);

  /// `plan` must outlive the panels.
  Panels(Device& device, const Plan& plan, Staging staging);

  const Staging& staging() const { return staging_; }
  const DeviceForest& forest() const { return forest_; }
  KeptBlocks<Scalar>& blocks() { return blocks_; }

  /// x = P^T L^-H L^-1 P x, for `columns` vectors that follow one another. P is the plan's order.
  void solve(Buffer<Scalar>& x, int columns);

  /// The second half alone: x = P^T L^-H y. `forward` leaves y, for some of the columns, in the pivots' elements of
  /// `work`, which has a vector for each with an element for each row of each front.
  using Forward = std::function<void(int first_column, int columns, Buffer<Scalar>& work)>;
  void solve_after(Buffer<Scalar>& x, int columns, const Forward& forward);

  /// L^T by rows, which is L by columns. Rows and columns are positions in the plan's order.
  SparseMatrix<Scalar> download_transposed() const;

 private:
  template <class Kernel>
  void substitute(const Stage& stage, int first_column, int columns, Buffer<Scalar>& x, Buffer<Scalar>& work);

  Device* device_;
  const Plan* plan_;
  Staging staging_;
  DeviceForest forest_;
  KeptBlocks<Scalar> blocks_;
};

}  // namespace unclip::solver
