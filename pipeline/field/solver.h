#pragma once

#include <optional>

#include "pipeline/field/factorisation.h"
#include "pipeline/field/plan.h"

namespace unclip::pipeline {

/// Finds a field from its terms (nodes.h). It takes its memory when it is made, so make it before launching the kernels
/// that write the terms. `plan` must outlive it.
class FieldSolver {
 public:
  FieldSolver(Device& device, const FieldPlan& plan);
  FieldSolver(const FieldSolver&) = delete;
  FieldSolver& operator=(const FieldSolver&) = delete;

  const DeviceGrid& grid() const { return grid_; }

  /// The field of least energy. Throws SolverError when a route without double precision will not settle.
  Field solve(const Buffer<FieldTerms>& terms) &&;

 private:
  Buffer<float> minimise(const DeviceGrid& grid, const Buffer<FieldTerms>& terms);
  Buffer<float> minimise_in_layers(const DeviceGrid& stack, const Buffer<FieldTerms>& terms);
  Buffer<float> residual(const DeviceGrid& grid, const Buffer<FieldTerms>& terms, const Buffer<float>& field) const;

  const SystemPlan& system_;
  DeviceGrid grid_;
  std::optional<DeviceGrid> stack_;
  Buffer<float> layers_;
  std::unique_ptr<Factorisation> factorisation_;
};

}  // namespace unclip::pipeline
