#include "pipeline/stages/chroma.h"

#include "kernels/pipeline/program.h"
#include "pipeline/field/solver.h"

namespace unclip {

FieldPlan plan_chroma(const ClipMap& clipped, Route route, int threads) {
  constexpr FieldKind kind = {chroma_pitch, 2, largest_colour_region};
  return {clipped.touched.coarsened(chroma_pitch / dome_pitch).grown(1), kind, route, threads};
}

Field solve_chroma(Device& device, const DeviceMosaic& mosaic, const FieldPlan& plan) {
  FieldSolver solver(device, plan);
  const DeviceGrid& grid = solver.grid();
  const auto tiles = Buffer<Tile>::borrow(device, plan.tiles);
  Buffer<ColourSample> samples(device, grid.shape.count);
  Buffer<FieldTerms> terms(device, grid.shape.count);

  launch(device, KERNEL_OF(kernels::stages, gather_colour), {static_cast<int>(tiles.size())}, tiles, mosaic.frame,
         mosaic.is_bayer(), mosaic.readings(), mosaic.filter, grid.shape, grid.words, samples);
  launch(device, KERNEL_OF(kernels::stages, chroma_terms), items(grid.shape.count), grid.shape, grid.words, grid.nodes,
         samples, terms);
  return std::move(solver).solve(terms);
}

}  // namespace unclip
