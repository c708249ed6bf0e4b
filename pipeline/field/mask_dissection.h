#pragma once

#include "pipeline/grid/regions.h"
#include "solver/ordering/elimination_tree.h"

namespace unclip::pipeline {

/// Nested dissection of a field's unknowns, straight from the runs of its mask. It needs no pattern, since the stencil
/// says how thick a separator is: two nodes for the first component, and one for the second. A cut then takes time in
/// proportion to the runs that it divides, and not to their nodes. The result does not depend on `threads`.
solver::EliminationTree dissect_mask(const NodeGrid& grid, const Regions& regions, int components, int threads);

}  // namespace unclip::pipeline
