#include "pipeline/field/system_plan.h"

namespace unclip::pipeline {

SystemPlan::SystemPlan(const NodeGrid& grid, int node_components, Route chosen_route, int threads)
    : components(node_components), unknowns(grid.shape.count * components), route(chosen_route) {
  matrix = matrix_pattern(grid, components, threads);
  const HostArray<Point> points = points_of_unknowns(grid, components);
  if (route.method == Method::cholesky) {
    // Symmetric by construction, so it is spared the check.
    cholesky = std::make_shared<const Plan>(
        make_plan(matrix.view(), solver::dissect(matrix.view(), points, threads), threads));
  } else if (route.method == Method::qr) {
    const FieldPattern rows = rows_pattern(grid, components, row_entry_starts);
    row_entries = rows.indices.size();
    qr = std::make_shared<const QrPlan>(make_qr_plan(rows.view(), points, threads));
  }
}

}  // namespace unclip::pipeline
