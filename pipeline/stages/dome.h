#pragma once

#include "pipeline/field/solver.h"
#include "pipeline/stages/clipping.h"
#include "pipeline/stages/outlook.h"

namespace unclip::pipeline {

/// The dome lies on the cores and two nodes around them, which give the rim's brightness and its slope.
FieldLayout lay_out_dome(const ClipMap& clipped);
/// For each of those nodes, as hole_depth.h describes.
HostArray<float> measure_depths(const ClipMap& clipped);

/// The biharmonic dome: the brightness at each node.
Field solve_dome(FieldSolver& solver, const DeviceMosaic& mosaic, const Field& chroma, const Buffer<float>& depths,
                 const Outlook& outlook);

}  // namespace unclip::pipeline
