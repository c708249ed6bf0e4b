#pragma once

#include <memory>

#include "pipeline/field/pattern.h"
#include "pipeline/field/route.h"
#include "pipeline/grid/regions.h"
#include "solver/plan.h"
#include "solver/qr_plan.h"

namespace unclip::pipeline {

/// The pattern of a grid's linear system, and the solver's plan for it.
struct SystemPlan {
  SystemPlan(const NodeGrid& grid, const Regions& regions, int node_components, Route chosen_route, int threads);

  int components, unknowns;
  Route route;
  FieldPattern matrix;
  std::shared_ptr<const Plan> cholesky;  ///< on that route alone
  std::shared_ptr<const QrPlan> qr;      ///< likewise
  HostArray<int> row_entry_starts;       ///< likewise: the first entry of each node's rows
  std::size_t row_entries = 0;
};

}  // namespace unclip::pipeline
