#include "pipeline/stages/chroma.h"

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {

FieldPlan plan_chroma(const ClipMap& clipped, Route route, int threads) {
  constexpr FieldKind kind = {chroma_pitch, 2, largest_colour_region};
  return {{clipped.touched.coarsened(chroma_pitch / dome_pitch).grown(1), kind}, route, threads};
}

Field solve_chroma(FieldSolver& solver, const DeviceMosaic& mosaic, const Outlook& outlook) {
  const DeviceGrid& grid = solver.grid();
  Device& device = grid.device;
  const auto tiles = Buffer<Tile>::borrow(device, solver.plan().tiles);
  const auto palette = Buffer<float>::borrow(device, outlook.palette);
  Buffer<ColourSample> samples(device, grid.shape.count);
  Buffer<FieldTerms> terms(device, grid.shape.count);

  launch(device, {static_cast<int>(tiles.size())},
         kernels::stages::GatherColour{.tiles = tiles,
                                       .frame = mosaic.frame,
                                       .is_centred = mosaic.is_bayer(),
                                       .mosaic = mosaic.readings(),
                                       .filter = mosaic.filter,
                                       .grid = grid.shape,
                                       .words = grid.words,
                                       .samples = samples});
  launch(device, items(grid.shape.count),
         kernels::stages::ChromaTerms{.grid = grid.shape,
                                      .words = grid.words,
                                      .nodes = grid.nodes,
                                      .frame = mosaic.frame,
                                      .samples = samples,
                                      .palette = palette,
                                      .usual_tint = outlook.usual_tint,
                                      .blown = outlook.blown,
                                      .terms = terms});
  samples = {};
  return std::move(solver).solve(terms);
}

}  // namespace unclip::pipeline
