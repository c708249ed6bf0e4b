#include "pipeline/field/system_solver.h"

#include "kernels/pipeline/program.h"
#include "solver/error.h"

namespace unclip::pipeline {
namespace {

constexpr float settled = 5e-5F;  // in e-folds: a twentieth of the tolerance between back ends
constexpr int most_corrections = 30;
// A factor that needs more is so far off that a small correction would not prove a small error.
constexpr int most_corrections_before_qr = 6;

}  // namespace

Buffer<float> SystemSolver::minimise(const Buffer<FieldTerms>& terms) {
  if (!grid_.device.info().has_double && !plan_.route.forced && route() != "pcg") {
    try {
      if (auto field = settle(terms, most_corrections_before_qr)) return std::move(*field);
    } catch (const NotPositiveDefinite&) {  // NOLINT(bugprone-empty-catch): rounding made it so, and QR is the remedy
    }
    factorisation_.reset();
    factorisation_ = make_factorisation(grid_, plan_, Method::qr);
  }
  if (auto field = settle(terms, most_corrections)) return std::move(*field);
  throw SolverError("the " + route() + " route is not precise enough for this frame: its solution does not settle");
}

// An inexact factorisation is corrected until the field stops changing, as a small residual proves nothing on a deep
// dome.
std::optional<Buffer<float>> SystemSolver::settle(const Buffer<FieldTerms>& terms, int corrections) {
  Device& device = grid_.device;
  factorisation_->factor(terms);
  Buffer<float> field(device, plan_.unknowns);
  launch(device, items(grid_.shape.count),
         kernels::stages::AssembleLoads{
             .count = grid_.shape.count, .components = plan_.components, .terms = terms, .loads = field});
  factorisation_->solve(field);
  if (factorisation_->is_exact()) return field;

  for (int round = 0; round < corrections; ++round) {
    Buffer<float> correction = residual(grid_, plan_.components, terms, field);
    factorisation_->solve(correction);
    auto unsettled = Buffer<int>::zeros(device, 1);
    launch(device, items(plan_.unknowns),
           kernels::stages::AddCorrection{.count = plan_.unknowns,
                                          .settled = settled,
                                          .correction = correction,
                                          .field = field,
                                          .unsettled = unsettled});
    if (unsettled.download().front() == 0) return field;
  }
  return std::nullopt;
}

Buffer<float> residual(const DeviceGrid& grid, int components, const Buffer<FieldTerms>& terms,
                       const Buffer<float>& field) {
  Buffer<float> moments(grid.device, grid.shape.count), result(grid.device, field.size());
  launch(grid.device, items(grid.shape.count),
         kernels::stages::FindMoments{.grid = grid.shape,
                                      .words = grid.words,
                                      .nodes = grid.nodes,
                                      .components = components,
                                      .terms = terms,
                                      .field = field,
                                      .moments = moments});
  launch(grid.device, items(grid.shape.count),
         kernels::stages::FindResidual{.grid = grid.shape,
                                       .words = grid.words,
                                       .nodes = grid.nodes,
                                       .components = components,
                                       .terms = terms,
                                       .field = field,
                                       .moments = moments,
                                       .residual = result});
  return result;
}

}  // namespace unclip::pipeline
