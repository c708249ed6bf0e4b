#pragma once

#include <optional>

#include "pipeline/field/factorisation.h"

namespace unclip::pipeline {

/// Solves the linear system of one grid. It takes its memory when it is made. `grid` and `plan` must outlive it.
class SystemSolver {
 public:
  SystemSolver(const DeviceGrid& grid, const SystemPlan& plan)
      : grid_(grid), plan_(plan), factorisation_(make_factorisation(grid, plan, plan.route.method)) {}

  /// The field of least energy. Without double precision, Cholesky gives way to QR where it is not precise enough,
  /// unless it is forced. Throws SolverError when the last route will not settle.
  Buffer<float> minimise(const Buffer<FieldTerms>& terms);

  std::string route() const { return factorisation_->name(); }

 private:
  /// Nothing if the field is still changing after so many corrections.
  std::optional<Buffer<float>> settle(const Buffer<FieldTerms>& terms, int corrections);

  const DeviceGrid& grid_;
  const SystemPlan& plan_;
  std::unique_ptr<Factorisation> factorisation_;
};

/// The loads less what `field` balances of them: 0 where it has the least energy.
Buffer<float> residual(const DeviceGrid& grid, int components, const Buffer<FieldTerms>& terms,
                       const Buffer<float>& field);

}  // namespace unclip::pipeline
