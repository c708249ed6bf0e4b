# It works on the host's counts, and so needs no device.
add_library(unclip_saturation STATIC
  saturation/black_suns.cpp
  saturation/histogram.cpp
  saturation/holes.cpp
  saturation/noise.cpp
  saturation/patches.cpp
  saturation/plateaus.cpp
  saturation/saturation.cpp
  saturation/shading.cpp
  saturation/surface.cpp
  saturation/witnesses.cpp)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
target_link_libraries(unclip_saturation PUBLIC unclip_runtime PRIVATE Eigen3::Eigen)

add_library(unclip_pipeline STATIC
  analysis.cpp
  estimate.cpp
  field/bundles.cpp
  field/cutter.cpp
  field/factorisation.cpp
  field/mask_cut.cpp
  field/mask_dissection.cpp
  field/pattern.cpp
  field/plan.cpp
  field/solver.cpp
  field/system_solver.cpp
  grid/hole_depth.cpp
  grid/layers.cpp
  grid/node_grid.cpp
  grid/node_mask.cpp
  grid/regions.cpp
  mosaic.cpp
  stages/chroma.cpp
  stages/clipping.cpp
  stages/compose.cpp
  stages/dome.cpp
  stages/gain_field.cpp
  stages/guide.cpp
  stages/outlook.cpp
  stages/packed_tiles.cpp
  stages/preview.cpp
  stages/response.cpp
  stages/survey.cpp)
target_link_libraries(unclip_pipeline PUBLIC unclip_solver unclip_saturation)

set(shared arithmetic_opencl.cl constants.h frame.h nodes.h preview.h response.h survey.h)
set(stages colour.cl window.cl gain.cl clipping.cl outlook.cl survey.cl nodes.cl field_rows.cl layers.cl gather.cl
  chroma.cl dome.cl guide.cl light.cl compose.cl masks.cl preview.cl)
list(TRANSFORM shared PREPEND kernels/pipeline/)
list(TRANSFORM stages PREPEND kernels/pipeline/)
unclip_program(unclip_pipeline pipeline stages ${shared} kernels/arithmetic.cl ${stages})
unclip_program(unclip_pipeline pipeline field_matrix ${shared} kernels/solver/front.h kernels/pipeline/field_matrix.cl)
