// The stages' kernels, for C++. pipeline/CMakeLists.txt lists the same files for OpenCL.
#pragma once

#include <string_view>

#include "kernels/pipeline/types.h"
#include "kernels/runtime/launch.h"

namespace unclip::pipeline {

std::string_view stages_source();

namespace kernels::stages {

inline constexpr Program program = {stages_source, "", 256};

// clang-format off
#include "kernels/arithmetic.cl"
#include "kernels/pipeline/colour.cl"
#include "kernels/pipeline/window.cl"
#include "kernels/pipeline/gain.cl"
#include "kernels/pipeline/clipping.cl"
#include "kernels/pipeline/outlook.cl"
#include "kernels/pipeline/survey.cl"
#include "kernels/pipeline/nodes.cl"
#include "kernels/pipeline/field_rows.cl"
#include "kernels/pipeline/layers.cl"
#include "kernels/pipeline/gather.cl"
#include "kernels/pipeline/chroma.cl"
#include "kernels/pipeline/dome.cl"
#include "kernels/pipeline/guide.cl"
#include "kernels/pipeline/light.cl"
#include "kernels/pipeline/compose.cl"
#include "kernels/pipeline/masks.cl"
#include "kernels/pipeline/preview.cl"
#include "generated/stages_arguments.inc"
// clang-format on

}  // namespace kernels::stages
}  // namespace unclip::pipeline
