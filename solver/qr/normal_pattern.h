#pragma once

#include <span>

#include "kernels/runtime/host_memory.h"
#include "solver/pattern.h"

namespace unclip::solver {

/// Lists of integers, one after another.
struct Lists {
  HostArray<int> starts, items;

  std::span<const int> operator[](int list) const {
    return std::span(items).subspan(starts[list], starts[list + 1] - starts[list]);
  }
};

/// For each column of a valid pattern, the rows that have an entry in it, ascending.
Lists rows_by_column(const Pattern& pattern, int threads);

/// The rows of the pattern of A^T A. Throws OutOfMemory when it has too many entries to index.
Lists normal_pattern(const Pattern& pattern, int threads);

}  // namespace unclip::solver
