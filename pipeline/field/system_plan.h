#pragma once

#include <memory>

#include "pipeline/field/mask_dissection.h"
#include "pipeline/field/route.h"

namespace unclip::pipeline {

/// How a grid's linear system will be solved.
struct SystemPlan {
  SystemPlan(const NodeGrid& grid, const Regions& regions, int node_components, Route chosen_route, int threads)
      : components(node_components), unknowns(grid.shape.count * components), route(chosen_route) {
    if (route.method != Method::pcg) fronts = std::make_shared<Plan>(dissect_mask(grid, regions, components, threads));
  }

  int components, unknowns;
  Route route;
  std::shared_ptr<const Plan> fronts;  ///< for Cholesky and QR
};

}  // namespace unclip::pipeline
