#include "pipeline/field/solver.h"

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {

FieldSolver::FieldSolver(Device& device, const FieldPlan& plan) : plan_(plan), grid_(device, plan.grid) {
  if (plan.layers) {
    stack_.emplace(device, plan.layers->stack);
    layers_ = Buffer<float>::borrow(device, plan.layers->of_nodes);
  }
  if (plan.system) whole_.emplace(stack_ ? *stack_ : grid_, *plan.system);
}

Field FieldSolver::solve(const Buffer<FieldTerms>& terms) && {
  Buffer<float> values = stack_ ? minimise_in_layers(*stack_, terms) : minimise(terms);
  stack_.reset();
  layers_ = {};
  grid_.nodes = {};
  return {grid_.shape, std::move(grid_.words), std::move(values), route_, plan_.unknowns()};
}

Buffer<float> FieldSolver::minimise(const Buffer<FieldTerms>& terms) {
  if (!whole_) return minimise_by_bundles(terms);
  Buffer<float> field = whole_->minimise(terms);
  route_ = whole_->route();
  whole_.reset();
  return field;
}

Buffer<float> FieldSolver::minimise_by_bundles(const Buffer<FieldTerms>& terms) {
  Device& device = grid_.device;
  Buffer<float> field(device, plan_.unknowns());
  for (const Bundle& bundle : plan_.bundles) {
    const NodeGrid nodes = bundle.grid();
    const DeviceGrid grid(device, nodes);
    const SystemPlan system(nodes, Regions(nodes), plan_.components, plan_.route, device.threads());
    SystemSolver solver(grid, system);
    bundle.put_back(solver.minimise(bundle.take(device, terms)), plan_.components, field);
    // A fallback is reported, even that of one bundle.
    if (route_.empty() || route_ == "cholesky" || solver.route() == "pcg") route_ = solver.route();
  }
  return field;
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
                                    .components = plan_.components,
                                    .terms = terms,
                                    .pooled = pooled});
  const Buffer<float> coarse = minimise(pooled);

  const Groups groups = items(grid_.shape.count);
  Buffer<float> field(device, std::size_t{1} * grid_.shape.count * plan_.components);
  launch(device, groups,
         kernels::stages::SpreadField{.grid = grid_.shape,
                                      .nodes = grid_.nodes,
                                      .layers = layers_,
                                      .stack = stack.shape,
                                      .stack_words = stack.words,
                                      .components = plan_.components,
                                      .coarse = coarse,
                                      .field = field});
  for (int sweep = 0; plan_.components == 2 && sweep < colour_sweeps; ++sweep) {
    launch(device, groups,
           kernels::stages::RelaxColour{.grid = grid_.shape,
                                        .words = grid_.words,
                                        .nodes = grid_.nodes,
                                        .layers = layers_,
                                        .sweep = sweep,
                                        .terms = terms,
                                        .residual = residual(grid_, plan_.components, terms, field),
                                        .field = field});
  }
  return field;
}

}  // namespace unclip::pipeline
