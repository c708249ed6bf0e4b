#include "pipeline/stages/dome.h"

#include "kernels/pipeline/program.h"
#include "pipeline/field/solver.h"
#include "pipeline/grid/hole_depth.h"

namespace unclip::pipeline {

DomeLayout lay_out_dome(const ClipMap& clipped) {
  FieldLayout field(clipped.cores.grown(2), {dome_pitch, 1, largest_dome_region});
  HostArray<float> depths = hole_depths(field.grid, clipped.cores);
  return {std::move(field), std::move(depths)};
}

DomePlan plan_dome(DomeLayout layout, Route route, int threads) {
  return {{std::move(layout.field), route, threads}, std::move(layout.depths)};
}

Field solve_dome(Device& device, const DeviceMosaic& mosaic, const Field& chroma, const DomePlan& plan,
                 const Outlook& outlook) {
  if (plan.field.grid.shape.count == 0) return {};
  FieldSolver solver(device, plan.field);
  const DeviceGrid& grid = solver.grid();
  const auto tiles = Buffer<Tile>::borrow(device, plan.field.tiles);
  const auto depths = Buffer<float>::borrow(device, plan.depths);
  Buffer<BrightnessSample> samples(device, grid.shape.count);
  Buffer<FieldTerms> terms(device, grid.shape.count);

  launch(device, {static_cast<int>(tiles.size())},
         kernels::stages::SampleBrightness{.tiles = tiles,
                                           .frame = mosaic.frame,
                                           .mosaic = mosaic.readings(),
                                           .filter = mosaic.filter,
                                           .chroma_grid = chroma.shape,
                                           .chroma_words = chroma.words,
                                           .chroma = chroma.values,
                                           .grid = grid.shape,
                                           .words = grid.words,
                                           .samples = samples});
  launch(device, items(grid.shape.count),
         kernels::stages::DomeTerms{.grid = grid.shape,
                                    .words = grid.words,
                                    .nodes = grid.nodes,
                                    .depths = depths,
                                    .samples = samples,
                                    .swell = outlook.swell,
                                    .terms = terms});
  samples = {};
  return std::move(solver).solve(terms);
}

}  // namespace unclip::pipeline
