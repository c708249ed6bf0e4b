#pragma once

#include "pipeline/field/factorisation.h"

namespace unclip::pipeline {

/// Solves the linear system of one grid. It takes its memory when it is made. `grid` and `plan` must outlive it.
class SystemSolver {
 public:
  SystemSolver(const DeviceGrid& grid, const SystemPlan& plan)
      : grid_(grid), plan_(plan), factorisation_(make_factorisation(grid, plan)) {}

  /// The field of least energy. Throws SolverError when a route without double precision will not settle.
  Buffer<float> minimise(const Buffer<FieldTerms>& terms);

  std::string route() const { return factorisation_->name(); }

 private:
  const DeviceGrid& grid_;
  const SystemPlan& plan_;
  std::unique_ptr<Factorisation> factorisation_;
};

/// The loads less what `field` balances of them: 0 where it has the least energy.
Buffer<float> residual(const DeviceGrid& grid, int components, const Buffer<FieldTerms>& terms,
                       const Buffer<float>& field);

}  // namespace unclip::pipeline
