#pragma once

#include <span>

#include "solver/ordering/cut.h"
#include "solver/pattern.h"

namespace unclip::solver {

/// Gives projections to the vertices of one connected component that has no coordinates. Each projection is the
/// distance from one of four landmarks, which are unknowns that lie far apart, and is counted in entries along the
/// shortest path. A cut then runs around a landmark.
///
/// `scratch` has a place for each unknown of the pattern. Only those of the component are touched.
void project_from_landmarks(const Pattern& pattern, std::span<Vertex> component, std::span<int> scratch);

}  // namespace unclip::solver
