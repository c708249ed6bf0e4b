#pragma once

#include "pipeline/field/solver.h"
#include "pipeline/stages/clipping.h"
#include "pipeline/stages/outlook.h"

namespace unclip::pipeline {

/// Orders the unknowns of the chroma system, which are the clipped nodes and a ring of one node around them.
FieldPlan plan_chroma(const ClipMap& clipped, Route route, int threads);

/// The region PDE: warmth and tint at each node.
Field solve_chroma(FieldSolver& solver, const DeviceMosaic& mosaic, const Outlook& outlook);

}  // namespace unclip::pipeline
