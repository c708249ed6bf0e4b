#pragma once

#include <optional>

#include "pipeline/field/plan.h"
#include "pipeline/field/system_solver.h"

namespace unclip::pipeline {

/// Finds a field from its terms (nodes.h). For a system that is solved whole it takes its memory when it is made, so
/// make it before launching the kernels that write the terms. `plan` must outlive it.
class FieldSolver {
 public:
  FieldSolver(Device& device, const FieldPlan& plan);
  FieldSolver(const FieldSolver&) = delete;
  FieldSolver& operator=(const FieldSolver&) = delete;

  const FieldPlan& plan() const { return plan_; }
  const DeviceGrid& grid() const { return grid_; }

  /// The field of least energy. It gives back the memory. Throws SolverError when a route without double precision will
  /// not settle.
  Field solve(const Buffer<FieldTerms>& terms) &&;

 private:
  Buffer<float> minimise(const Buffer<FieldTerms>& terms);
  Buffer<float> minimise_by_bundles(const Buffer<FieldTerms>& terms);
  Buffer<float> minimise_in_layers(const DeviceGrid& stack, const Buffer<FieldTerms>& terms);

  const FieldPlan& plan_;
  DeviceGrid grid_;
  std::optional<DeviceGrid> stack_;
  Buffer<float> layers_;
  std::optional<SystemSolver> whole_;  // unless the plan has bundles
  std::string route_;
};

}  // namespace unclip::pipeline
