#include "pipeline/stages/dome.h"

#include "kernels/pipeline/program.h"
#include "pipeline/grid/hole_depth.h"

namespace unclip::pipeline {
namespace {

NodeMask dome_nodes(const ClipMap& clipped) { return clipped.cores.grown(2); }

}  // namespace

FieldLayout lay_out_dome(const ClipMap& clipped) { return {dome_nodes(clipped), {dome_pitch, 1, largest_dome_region}}; }

HostArray<float> measure_depths(const ClipMap& clipped) {
  return hole_depths(NodeGrid(dome_nodes(clipped)), clipped.cores);
}

Field solve_dome(FieldSolver& solver, const DeviceMosaic& mosaic, const Field& chroma, const Buffer<float>& depths,
                 const Outlook& outlook) {
  const DeviceGrid& grid = solver.grid();
  if (grid.shape.count == 0) return {};
  Device& device = grid.device;
  const auto tiles = Buffer<Tile>::borrow(device, solver.plan().tiles);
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
