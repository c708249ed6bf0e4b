// The headers that the host shares with the pipeline's kernels, for C++.
#pragma once

#include "kernels/dialect.h"

namespace unclip::pipeline {
namespace kernels {
using namespace dialect;
}
using dialect::max;
using dialect::min;
using dialect::popcount;
using dialect::sqrt;
#include "kernels/pipeline/constants.h"
#include "kernels/pipeline/frame.h"
#include "kernels/pipeline/nodes.h"
#include "kernels/pipeline/preview.h"
#include "kernels/pipeline/response.h"
#include "kernels/pipeline/survey.h"
}  // namespace unclip::pipeline
