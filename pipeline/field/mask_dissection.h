#pragma once

#include "pipeline/grid/regions.h"
#include "solver/plan.h"

namespace unclip::pipeline {

/// Plans a field's factorisation by nested dissection, straight from the runs of its mask. It needs no pattern, since
/// the stencil says how thick a separator is: two nodes for the first component, and one for the second. A cut then
/// takes time in proportion to the runs that it divides, and not to their nodes.
///
/// The plan has no entries: field_matrix.cl finds their places. It does not depend on `threads`.
Plan dissect_mask(const NodeGrid& grid, const Regions& regions, int components, int threads);

}  // namespace unclip::pipeline
