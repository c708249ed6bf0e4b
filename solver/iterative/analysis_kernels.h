#pragma once

#include "kernels/runtime/launch.h"
#include "kernels/solver/blocks_cpu.h"

namespace unclip::solver {

std::string_view wave_analysis_source();

namespace kernels::analysis {
inline constexpr Program program = {wave_analysis_source, "-DREAL=float", 256};
#include "kernels/solver/prefix_sums.cl"
//
#include "kernels/solver/wave_analysis.cl"
//
#include "generated/wave_analysis_arguments.inc"
}  // namespace kernels::analysis

}  // namespace unclip::solver
