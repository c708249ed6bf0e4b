#pragma once

#include "kernels/runtime/device.h"
#include "solver/multifrontal/staging.h"
#include "solver/qr_plan.h"

namespace unclip::solver {

/// How a QR factorisation goes through the forest.
struct QrStaging {
  Staging triangles;  ///< as for Cholesky; its peak counts the bands too
  Staging batches;    ///< its stages cut those of the triangles further, and its kept blocks are the bands
};

/// Q stays on the device when all fits, and is the first to be parked when not. Throws OutOfMemory.
template <class Scalar>
QrStaging stage_qr(Device& device, const QrPlan& plan, std::size_t budget, bool keep_q);

}  // namespace unclip::solver
