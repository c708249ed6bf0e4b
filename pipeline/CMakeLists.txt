add_library(unclip_pipeline STATIC
  analysis.cpp
  stages/chroma.cpp
  stages/clipping.cpp
  stages/compose.cpp
  stages/dome.cpp
  estimate.cpp
  field/factorisation.cpp
  field/pattern.cpp
  field/plan.cpp
  field/solver.cpp
  stages/gain_field.cpp
  stages/guide.cpp
  grid/hole_depth.cpp
  host_budget.cpp
  grid/layers.cpp
  mosaic.cpp
  grid/node_grid.cpp
  grid/node_mask.cpp
  grid/regions.cpp
  stages/response.cpp
  stages/survey.cpp
  field/system_plan.cpp)
target_link_libraries(unclip_pipeline PUBLIC unclip_solver)

set(shared arithmetic_opencl.cl constants.h frame.h nodes.h response.h)
set(stages colour.cl window.cl gain.cl clipping.cl survey.cl field_rows.cl layers.cl gather.cl chroma.cl dome.cl
  guide.cl compose.cl)
list(TRANSFORM shared PREPEND kernels/pipeline/)
list(TRANSFORM stages PREPEND kernels/pipeline/)
unclip_embed(unclip_pipeline stages_source ${shared} ${stages})
unclip_embed(unclip_pipeline field_matrix_source ${shared} kernels/pipeline/field_matrix.cl)
