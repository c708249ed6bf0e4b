#include "pipeline/field/system_solver.h"

#include "kernels/pipeline/program.h"
#include "solver/error.h"

namespace unclip::pipeline {
namespace {

constexpr float settled = 5e-5F;  // in e-folds: a twentieth of the tolerance between back ends
constexpr int most_corrections = 30;

}  // namespace

// An inexact factorisation is corrected until the field stops changing, as a small residual proves nothing on a deep
// dome.
Buffer<float> SystemSolver::minimise(const Buffer<FieldTerms>& terms) {
  Device& device = grid_.device;
  factorisation_->factor(terms);
  Buffer<float> field(device, plan_.unknowns);
  launch(device, items(grid_.shape.count),
         kernels::stages::AssembleLoads{
             .count = grid_.shape.count, .components = plan_.components, .terms = terms, .loads = field});
  factorisation_->solve(field);
  if (factorisation_->is_exact()) return field;

  for (int round = 0; round < most_corrections; ++round) {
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
  throw SolverError("the " + factorisation_->name() +
                    " route is not precise enough for this frame: its solution does not settle");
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
