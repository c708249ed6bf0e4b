#pragma once

#include "pipeline/field/plan.h"
#include "pipeline/stages/clipping.h"
#include "pipeline/stages/outlook.h"

namespace unclip::pipeline {

/// Plans on the clipped nodes and their surround.
FieldPlan plan_chroma(const ClipMap& clipped, Route route, int threads);

/// The region PDE: warmth and tint at each node.
Field solve_chroma(Device& device, const DeviceMosaic& mosaic, const FieldPlan& plan, const Outlook& outlook);

}  // namespace unclip::pipeline
