// What the host shares with the kernels, for C++.
#pragma once

#include "kernels/dialect.h"

namespace unclip::solver {
namespace kernels {
using namespace dialect;
}
#include "kernels/solver/front.h"
#include "kernels/solver/waves.h"
//
#include "kernels/solver/band.h"
#include "kernels/solver/dense.h"
}  // namespace unclip::solver
