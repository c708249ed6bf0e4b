#pragma once

#include "kernels/runtime/host_memory.h"
#include "pipeline/grid/node_grid.h"
#include "solver/pattern.h"

namespace unclip::pipeline {

/// Where a kernel will put the entries of a field's matrix.
struct FieldPattern {
  int columns = 0;
  HostArray<int> starts, indices;

  Pattern view() const { return {static_cast<int>(starts.size()) - 1, columns, starts, indices}; }
};

/// The normal equations of field_matrix.cl.
FieldPattern matrix_pattern(const NodeGrid& grid, int components, int threads);

/// The rows of field_rows.cl. Fills `node_starts` with the first entry of each node.
FieldPattern rows_pattern(const NodeGrid& grid, int components, int threads, HostArray<int>& node_starts);

}  // namespace unclip::pipeline
