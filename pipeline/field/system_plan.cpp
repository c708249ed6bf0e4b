#include "pipeline/field/system_plan.h"

namespace unclip {
namespace {

// Upper bounds on what planning holds at once. Each thread has a mark for each unknown.
std::size_t host_bytes_per_unknown(Method method, int threads) {
  return (method == Method::qr ? 800 : 280) + sizeof(int) * threads;
}

}  // namespace

SystemPlan::SystemPlan(const NodeGrid& grid, int node_components, Route chosen_route, int threads)
    : components(node_components), unknowns(grid.shape.count * components), route(chosen_route) {
  route.charge(unknowns * host_bytes_per_unknown(route.method, threads));
  matrix = matrix_pattern(grid, components, threads);
  const HostArray<Point> points = points_of_unknowns(grid, components);
  if (route.method == Method::cholesky) {
    // Symmetric by construction, so it is spared the check.
    cholesky = std::make_shared<const Plan>(make_plan(matrix.view(), dissect(matrix.view(), points, threads), threads));
  } else if (route.method == Method::qr) {
    const FieldPattern rows = rows_pattern(grid, components, row_entry_starts);
    row_entries = rows.indices.size();
    qr = std::make_shared<const QrPlan>(make_qr_plan(rows.view(), points, threads));
  }
}

}  // namespace unclip
