#pragma once

#include <span>

#include "solver/ordering/elimination_tree.h"
#include "solver/pattern.h"

namespace unclip::solver {

/// Geometric nested dissection of a symmetric pattern. Any points give a correct order; it is a good one when entries
/// join only unknowns that lie close together. The result does not depend on `threads`.
EliminationTree dissect(const Pattern& pattern, std::span<const Point> points, int threads);

/// Likewise without points, by distances within the graph. The order is a good one when the graph is a mesh.
EliminationTree dissect(const Pattern& pattern, int threads);

}  // namespace unclip::solver
