#pragma once

#include "kernels/runtime/host_memory.h"
#include "solver/pattern.h"

namespace unclip::solver {

/// For each unknown of a symmetric pattern, the least unknown of its connected component.
HostArray<int> find_components(const Pattern& pattern, int threads);

}  // namespace unclip::solver
