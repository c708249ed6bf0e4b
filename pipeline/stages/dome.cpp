#include "pipeline/stages/dome.h"

#include "kernels/pipeline/program.h"
#include "pipeline/field/solver.h"
#include "pipeline/grid/hole_depth.h"

namespace unclip {

DomePlan plan_dome(const ClipMap& clipped, Route route, int threads) {
  FieldPlan field(clipped.cores.grown(2), {dome_pitch, 1, largest_dome_region}, route, threads);
  HostArray<float> depths = hole_depths(field.grid, clipped.cores);
  return {std::move(field), std::move(depths)};
}

Field solve_dome(Device& device, const DeviceMosaic& mosaic, const Field& chroma, const DomePlan& plan) {
  if (plan.field.grid.shape.count == 0) return {};
  FieldSolver solver(device, plan.field);
  const DeviceGrid& grid = solver.grid();
  const auto tiles = Buffer<Tile>::borrow(device, plan.field.tiles);
  const auto depths = Buffer<float>::borrow(device, plan.depths);
  const auto regions = Buffer<int>::borrow(device, plan.field.regions.of_nodes);
  auto rim_sums = Buffer<int>::zeros(device, 2 * plan.field.regions.sizes.size());
  Buffer<LevelSample> samples(device, grid.shape.count);
  Buffer<FieldTerms> terms(device, grid.shape.count);

  launch(device, KERNEL_OF(kernels::stages, sample_levels), {static_cast<int>(tiles.size())}, tiles, mosaic.frame,
         mosaic.readings(), mosaic.filter, chroma.shape, chroma.words, chroma.values, grid.shape, grid.words, samples);
  launch(device, KERNEL_OF(kernels::stages, sum_rim_rises), items(grid.shape.count), grid.shape, grid.words, grid.nodes,
         regions, samples, rim_sums);
  launch(device, KERNEL_OF(kernels::stages, dome_terms), items(grid.shape.count), grid.shape, grid.words, grid.nodes,
         depths, regions, rim_sums, samples, terms);
  return std::move(solver).solve(terms);
}

}  // namespace unclip
