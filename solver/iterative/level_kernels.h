#pragma once

#include "kernels/runtime/launch.h"
#include "kernels/solver/program.h"

namespace unclip {

std::string_view level_sets_source();

namespace kernels {
template <class Scalar>
struct LevelSets {
  SOLVER_PROGRAM(level_sets_source, 256)
#include "kernels/solver/level_sets.cl"
//
#include "kernels/solver/incomplete_cholesky.cl"
//
#include "kernels/solver/conjugate_gradients.cl"
};
}  // namespace kernels

}  // namespace unclip
