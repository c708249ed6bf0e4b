#include "pipeline/field/solver.h"

#include "kernels/pipeline/program.h"
#include "solver/error.h"

namespace unclip::pipeline {
namespace {

constexpr float settled = 5e-5F;  // in e-folds: a twentieth of the tolerance between back ends
constexpr int most_corrections = 30;

}  // namespace

FieldSolver::FieldSolver(Device& device, const FieldPlan& plan) : system_(plan.system), grid_(device, plan.grid) {
  if (plan.layers) {
    stack_.emplace(device, plan.layers->stack);
    layers_ = Buffer<float>::borrow(device, plan.layers->of_nodes);
  }
  factorisation_ = make_factorisation(stack_ ? *stack_ : grid_, system_);
}

Field FieldSolver::solve(const Buffer<FieldTerms>& terms) && {
  Buffer<float> values = stack_ ? minimise_in_layers(*stack_, terms) : minimise(grid_, terms);
  return {grid_.shape, std::move(grid_.words), std::move(values), factorisation_->name(), system_.unknowns};
}

// An inexact factorisation is corrected until the field stops changing, as a small residual proves nothing on a deep
// dome.
Buffer<float> FieldSolver::minimise(const DeviceGrid& grid, const Buffer<FieldTerms>& terms) {
  Device& device = grid.device;
  factorisation_->factor(terms);
  Buffer<float> field(device, system_.unknowns);
  launch(device, items(grid.shape.count),
         kernels::stages::AssembleLoads{
             .count = grid.shape.count, .components = system_.components, .terms = terms, .loads = field});
  factorisation_->solve(field);
  if (factorisation_->is_exact()) return field;

  for (int round = 0; round < most_corrections; ++round) {
    Buffer<float> correction = residual(grid, terms, field);
    factorisation_->solve(correction);
    auto unsettled = Buffer<int>::zeros(device, 1);
    launch(device, items(system_.unknowns),
           kernels::stages::AddCorrection{.count = system_.unknowns,
                                          .settled = settled,
                                          .correction = correction,
                                          .field = field,
                                          .unsettled = unsettled});
    if (unsettled.download().front() == 0) return field;
  }
  throw SolverError("the " + factorisation_->name() +
                    " route is not precise enough for this frame: its solution does not settle");
}

Buffer<float> FieldSolver::minimise_in_layers(const DeviceGrid& stack, const Buffer<FieldTerms>& terms) {
  Device& device = grid_.device;
  Buffer<FieldTerms> pooled(device, stack.shape.count);
  launch(device, items(stack.shape.count),
         kernels::stages::PoolTerms{.blocks = stack.shape.count,
                                    .places = stack.nodes,
                                    .grid = grid_.shape,
                                    .words = grid_.words,
                                    .layers = layers_,
                                    .components = system_.components,
                                    .terms = terms,
                                    .pooled = pooled});
  const Buffer<float> coarse = minimise(stack, pooled);

  const Groups groups = items(grid_.shape.count);
  Buffer<float> field(device, std::size_t{1} * grid_.shape.count * system_.components);
  launch(device, groups,
         kernels::stages::SpreadField{.grid = grid_.shape,
                                      .nodes = grid_.nodes,
                                      .layers = layers_,
                                      .stack = stack.shape,
                                      .stack_words = stack.words,
                                      .components = system_.components,
                                      .coarse = coarse,
                                      .field = field});
  for (int sweep = 0; system_.components == 2 && sweep < colour_sweeps; ++sweep) {
    launch(device, groups,
           kernels::stages::RelaxColour{.grid = grid_.shape,
                                        .words = grid_.words,
                                        .nodes = grid_.nodes,
                                        .layers = layers_,
                                        .sweep = sweep,
                                        .terms = terms,
                                        .residual = residual(grid_, terms, field),
                                        .field = field});
  }
  return field;
}

Buffer<float> FieldSolver::residual(const DeviceGrid& grid, const Buffer<FieldTerms>& terms,
                                    const Buffer<float>& field) const {
  Buffer<float> moments(grid.device, grid.shape.count), result(grid.device, field.size());
  launch(grid.device, items(grid.shape.count),
         kernels::stages::FindMoments{.grid = grid.shape,
                                      .words = grid.words,
                                      .nodes = grid.nodes,
                                      .components = system_.components,
                                      .terms = terms,
                                      .field = field,
                                      .moments = moments});
  launch(grid.device, items(grid.shape.count),
         kernels::stages::FindResidual{.grid = grid.shape,
                                       .words = grid.words,
                                       .nodes = grid.nodes,
                                       .components = system_.components,
                                       .terms = terms,
                                       .field = field,
                                       .moments = moments,
                                       .residual = result});
  return result;
}

}  // namespace unclip::pipeline
