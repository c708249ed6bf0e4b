find_package(Eigen3 3.4 REQUIRED NO_MODULE)

add_library(unclip_solver STATIC
  cholesky.cpp
  dense_cholesky.cpp
  multifrontal/dense_schedule.cpp
  entries.cpp
  multifrontal/forest.cpp
  incomplete_cholesky.cpp
  iterative/conjugate_gradients.cpp
  iterative/wave_triangle.cpp
  iterative/wave_values.cpp
  iterative/wavefronts.cpp
  qr/normal_pattern.cpp
  ordering/amalgamation.cpp
  ordering/column_tree.cpp
  ordering/components.cpp
  ordering/cut.cpp
  ordering/dissection.cpp
  ordering/landmarks.cpp
  ordering/minimum_degree.cpp
  multifrontal/panels.cpp
  pattern.cpp
  plan.cpp
  qr.cpp
  qr_plan.cpp
  qr/staging.cpp
  multifrontal/staging.cpp
  qr/sweep_schedule.cpp
  multifrontal/tile_schedule.cpp
  triangular.cpp)
add_library(unclip::solver ALIAS unclip_solver)
set_target_properties(unclip_solver PROPERTIES EXPORT_NAME solver)
target_link_libraries(unclip_solver PUBLIC unclip_runtime Eigen3::Eigen)
# The dense kernels need fused multiply-adds for their speed.
target_compile_options(unclip_solver PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-ffp-contract=fast>)

set(scalars front.h scalar_opencl.cl)
set(tiles ${scalars} product_opencl.cl blocks_opencl.cl tiles.cl)
set(panels ${scalars} vectors_opencl.cl panel.cl)
function(solver_program name)
  list(TRANSFORM ARGN PREPEND kernels/solver/)
  unclip_program(unclip_solver solver ${name} ${ARGN})
endfunction()
solver_program(cholesky ${tiles} cholesky.cl)
solver_program(dense ${tiles} dense.h tall_opencl.cl dense.cl)
solver_program(dense_solve ${panels} dense.h dense_solve.cl)
solver_program(qr ${tiles} band.h qr_assembly.cl reflectors.cl qr.cl)
solver_program(substitution ${panels} substitution.cl)
solver_program(wave_analysis ${scalars} waves.h prefix_sums.cl wave_analysis.cl)
solver_program(waves ${scalars} waves.h waves.cl incomplete_cholesky.cl conjugate_gradients.cl)
