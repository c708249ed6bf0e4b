#pragma once

#include <memory>
#include <span>

#include "solver/error.h"
#include "solver/multifrontal/panels.h"
#include "solver/multifrontal/tile_schedule.h"

namespace unclip {

namespace solver {
/// What Plan calls `entry_starts` and `entry_rows`, on a device.
struct EntryMap {
  Buffer<int> starts, rows;
};
}  // namespace solver

/// The sparse Cholesky factorisation P A P^T = L L^T, in float or double, factored and kept on a device.
/// Results repeat bit for bit, whatever the number of threads and the budget. Move-only; one thread at a time.
template <class Scalar>
class Cholesky {
 public:
  /// Takes the memory for the factor. `budget` bounds the bytes of device memory that the object ever holds; 0 is what
  /// the device has free. Throws OutOfMemory when no staging fits in it.
  Cholesky(Device& device, std::shared_ptr<const Plan> plan, std::size_t budget = 0);

  /// Factors the symmetric matrix that has these values in the plan's pattern. May be called again with others.
  /// Throws NotPositiveDefinite.
  void factor(const Buffer<Scalar>& values);
  void factor(std::span<const Scalar> values);
  /// Likewise for a plan that has no entries, where a kernel has found their places. The budget leaves both out.
  void factor(const solver::EntryMap& entries, const Buffer<Scalar>& values);

  /// Replaces `columns` right-hand sides, which follow one another in `x`, by their solutions.
  void solve(Buffer<Scalar>& x, int columns = 1);
  void solve(std::span<Scalar> x, int columns = 1);

  /// L^T. Row i of it belongs to the unknown plan().order[i].
  SparseMatrix<Scalar> upper_factor() const;

  const Plan& plan() const { return *plan_; }
  const solver::DeviceForest& forest() const { return panels_.forest(); }
  /// Known before the first factorisation, and never exceeded.
  std::size_t peak_bytes() const { return panels_.staging().peak_bytes; }
  /// Whether the budget makes finished blocks wait on the host.
  bool parks_on_host() const { return panels_.staging().parked; }

 private:
  void require_factor() const;

  Device* device_;
  std::shared_ptr<const Plan> plan_;
  solver::Panels<Scalar> panels_;
  solver::TileSchedule schedule_;
  Buffer<solver::TileTask> tasks_;
  solver::EntryMap entries_;
  Buffer<int> strip_starts_;
  bool factored_ = false;
};

}  // namespace unclip
