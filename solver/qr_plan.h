#pragma once

#include <span>
#include <vector>

#include "kernels/runtime/host_memory.h"
#include "solver/plan.h"

namespace unclip {

/// All that a multifrontal QR factorisation needs to know of a pattern. Like a Plan, it may be shared.
/// kernels/solver/band.h explains seats, loose rows and bands.
struct QrPlan {
  Plan normal;  ///< of A^T A, whose Cholesky factor has the shape of R^T

  HostArray<int> row_starts;           ///< the pattern's starts
  HostArray<int> entry_positions;      ///< for each entry, where its column stands in the order
  HostArray<solver::RowSource> seats;  ///< for each row of each front
  HostArray<solver::RowSource> loose;
  HostVector<solver::Band> bands;  ///< a front's in the order of their sweeps: those that begin latest go first
  HostVector<int> band_starts;     ///< for each front, and one more for the end
  HostVector<Offset> storage;      ///< likewise, where its bands' storage begins

  int equations() const { return static_cast<int>(row_starts.size()) - 1; }
  int unknowns() const { return normal.unknowns(); }
};

/// Plans for a pattern with no fewer rows than columns, by nested dissection of `points`, one for each column.
/// Throws std::invalid_argument.
QrPlan make_qr_plan(const Pattern& pattern, std::span<const Point> points, int threads);

/// Likewise for unknowns that have no coordinates.
QrPlan make_qr_plan(const Pattern& pattern, int threads);

/// Likewise, from a plan for A^T A that was made elsewhere. The pattern must be valid, and the plan must suit it.
QrPlan make_qr_plan(const Pattern& pattern, Plan normal, int threads);

}  // namespace unclip
