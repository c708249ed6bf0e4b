find_package(Eigen3 3.4 REQUIRED NO_MODULE)

add_library(unclip_solver STATIC
  cholesky.cpp
  dense_cholesky.cpp
  entries.cpp
  multifrontal/forest.cpp
  incomplete_cholesky.cpp
  iterative/conjugate_gradients.cpp
  iterative/wave_plan.cpp
  iterative/wave_triangle.cpp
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

set(dense_kernels kernels/solver/front.h kernels/solver/blocks_opencl.cl kernels/solver/tiles.cl)
unclip_program(unclip_solver solver cholesky ${dense_kernels} kernels/solver/cholesky.cl)
unclip_program(unclip_solver solver dense ${dense_kernels} kernels/solver/dense.cl)
unclip_program(unclip_solver solver qr ${dense_kernels}
  kernels/solver/band.h kernels/solver/qr_assembly.cl kernels/solver/reflectors.cl kernels/solver/qr.cl)
unclip_program(unclip_solver solver substitution ${dense_kernels} kernels/solver/substitution.cl)
unclip_program(unclip_solver solver waves kernels/solver/front.h kernels/solver/blocks_opencl.cl kernels/solver/waves.h
  kernels/solver/waves.cl kernels/solver/incomplete_cholesky.cl kernels/solver/conjugate_gradients.cl)
