#pragma once

#include <memory>
#include <optional>
#include <span>

#include "solver/error.h"
#include "solver/multifrontal/panels.h"
#include "solver/qr/staging.h"
#include "solver/qr/sweep_schedule.h"

namespace unclip {

struct QrOptions {
  /// Bounds the bytes of device memory that the object ever holds; 0 is what the device has free.
  std::size_t budget = 0;
  /// Q takes several times the memory of R. Without it only `solve_normal` is left.
  bool keep_q = true;
  /// A column depends on earlier ones when its pivot is no more than this times its largest entry, rounded down to a
  /// power of two. The default follows the growth of rounding errors: 8 epsilon sqrt(unknowns).
  std::optional<double> rank_tolerance = {};
};

/// The sparse factorisation A P^T = Q R by Householder reflections, in float or double, factored and kept on a device.
/// Results repeat bit for bit, whatever the number of threads and the budget. Move-only; one thread at a time.
template <class Scalar>
class Qr {
 public:
  /// Takes the memory for the factors. Throws OutOfMemory when no staging fits in the budget.
  Qr(Device& device, std::shared_ptr<const QrPlan> plan, const QrOptions& options = {});

  /// Factors the matrix that has these values in the plan's pattern. May be called again with others.
  /// Throws RankDeficient, or std::invalid_argument for a value that is not finite.
  void factor(const Buffer<Scalar>& values);
  void factor(std::span<const Scalar> values);

  /// Finds the x that minimises |A x - b|, for `columns` right-hand sides that follow one another in `b`.
  void solve(const Buffer<Scalar>& b, Buffer<Scalar>& x, int columns = 1);
  void solve(std::span<const Scalar> b, std::span<Scalar> x, int columns = 1);

  /// Replaces x by (R^T R)^-1 x, in the caller's numbering. Given A^T (b - A x), that is a correction to x: repeated a
  /// few times, it is as accurate as `solve`.
  void solve_normal(Buffer<Scalar>& x, int columns = 1);

  /// R, whose diagonal may have either sign. Row and column i belong to the unknown plan().normal.order[i].
  SparseMatrix<Scalar> upper_factor() const;

  const QrPlan& plan() const { return *plan_; }
  /// Known before the first factorisation, and never exceeded.
  std::size_t peak_bytes() const { return panels_.staging().peak_bytes; }
  /// Whether the budget makes finished blocks wait on the host.
  bool parks_on_host() const { return panels_.staging().parked || batches_.parked; }

 private:
  Qr(Device& device, std::shared_ptr<const QrPlan>& plan, const QrOptions& options, solver::QrStaging staging);

  void require_factor() const;
  void require_q(std::size_t b_size, std::size_t x_size, int columns) const;

  Device* device_;
  std::shared_ptr<const QrPlan> plan_;
  bool keeps_q_;
  Scalar rank_tolerance_;
  solver::Panels<Scalar> panels_;
  solver::Staging batches_;
  solver::KeptBlocks<Scalar> reflectors_;
  solver::SweepSchedule schedule_;
  Buffer<solver::Crossing> crossings_;
  Buffer<int> positions_, row_starts_, entry_positions_, band_starts_;
  Buffer<solver::RowSource> seats_, loose_;
  Buffer<solver::Band> bands_;
  bool factored_ = false;
};

}  // namespace unclip
