// The kernels that finish a picture, for C++. files/CMakeLists.txt lists the same files for OpenCL.
#pragma once

#include <string_view>

#include "kernels/finish/types.h"
#include "kernels/runtime/launch.h"

namespace unclip::files {

std::string_view finish_source();

namespace finishing {

inline constexpr Program program = {finish_source, "", 256};

// clang-format off
#include "kernels/arithmetic.cl"
#include "kernels/finish/surround.cl"
#include "kernels/finish/curve.cl"
#include "kernels/finish/rows.cl"
#include "generated/finish_arguments.inc"
// clang-format on

}  // namespace finishing
}  // namespace unclip::files
