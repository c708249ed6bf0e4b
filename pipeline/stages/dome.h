#pragma once

#include "pipeline/field/plan.h"
#include "pipeline/stages/clipping.h"
#include "pipeline/stages/outlook.h"

namespace unclip::pipeline {

/// The part of the plan that takes one thread.
struct DomeLayout {
  FieldLayout field;
  HostArray<float> depths;
};

struct DomePlan {
  FieldPlan field;
  HostArray<float> depths;  ///< hole_depth.h
};

/// The dome lies on the cores and two nodes around them, which give the rim's brightness and its slope.
DomeLayout lay_out_dome(const ClipMap& clipped);
DomePlan plan_dome(DomeLayout layout, Route route, int threads);

/// The biharmonic dome: the brightness at each node.
Field solve_dome(Device& device, const DeviceMosaic& mosaic, const Field& chroma, const DomePlan& plan,
                 const Outlook& outlook);

}  // namespace unclip::pipeline
