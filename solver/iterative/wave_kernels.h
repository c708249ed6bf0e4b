#pragma once

#include "kernels/runtime/launch.h"
#include "kernels/solver/program.h"

namespace unclip::solver {

std::string_view waves_source();

namespace kernels {
template <class Scalar>
struct Waves {
  SOLVER_PROGRAM(waves_source, 256)
#include "kernels/solver/waves.cl"
//
#include "kernels/solver/incomplete_cholesky.cl"
//
#include "kernels/solver/conjugate_gradients.cl"
//
#include "generated/waves_arguments.inc"
};
}  // namespace kernels

}  // namespace unclip::solver
