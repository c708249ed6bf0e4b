#include "pipeline/field/system_plan.h"

#include "pipeline/field/mask_dissection.h"

namespace unclip::pipeline {

SystemPlan::SystemPlan(const NodeGrid& grid, const Regions& regions, int node_components, Route chosen_route,
                       int threads)
    : components(node_components), unknowns(grid.shape.count * components), route(chosen_route) {
  matrix = matrix_pattern(grid, components, threads);
  if (route.method == Method::pcg) return;
  Plan normal = make_plan(matrix.view(), dissect_mask(grid, regions, components, threads), threads);
  if (route.method == Method::cholesky) {
    cholesky = std::make_shared<const Plan>(std::move(normal));
  } else {
    const FieldPattern rows = rows_pattern(grid, components, threads, row_entry_starts);
    row_entries = rows.indices.size();
    qr = std::make_shared<const QrPlan>(make_qr_plan(rows.view(), std::move(normal), threads));
  }
}

}  // namespace unclip::pipeline
