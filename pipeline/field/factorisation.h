#pragma once

#include <memory>
#include <string>

#include "pipeline/field/system_plan.h"

namespace unclip::pipeline {

/// One way to apply the inverse of a field's matrix. Nothing but its verdict on the pivots leaves the device, unless it
/// works in stages.
class Factorisation {
 public:
  virtual ~Factorisation() = default;

  /// Assembles and factors. May be called again with other terms.
  virtual void factor(const Buffer<FieldTerms>& terms) = 0;
  virtual void solve(Buffer<float>& x) = 0;

  /// Whether a solve is right to the precision of a float. If not, it is good for a correction.
  virtual bool is_exact() const = 0;
  /// For the report.
  virtual std::string name() const = 0;
};

/// Short of memory, `method` works in stages, and then gives way to conjugate gradients unless the plan's route is
/// forced. `grid` and `plan` must outlive the result.
std::unique_ptr<Factorisation> make_factorisation(const DeviceGrid& grid, const SystemPlan& plan, Method method);

}  // namespace unclip::pipeline
