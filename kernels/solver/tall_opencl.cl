// What tall_cpu.h does, for OpenCL. The block stays in the lanes' registers from its load to its store. A step waits
// for each instruction here, so nothing checks a bound: the rows past a block's height are zeros in the matrix's
// padding.

enum {
  tall_sums = tall_side * tile_side / LANES,
  tall_slab_depth = sizeof(Scalar) > 8 ? 8 : 16,  // within 32 KB of local memory
  tall_scratch = (tall_side + tile_side) * tall_slab_depth
};

// Where a row of a block lies, as `gap` rows are left out after its first tile.
FUNCTION int row_across(int gap, int row) { return row < tile_side ? row : row + gap; }

// A lane's values of a slab of `side` rows.
FUNCTION void fetch_whole_slab(Scalar* values, int side, GLOBAL const Scalar* slab, int gap, Offset stride) {
  const int lane = get_local_id(0);
  UNROLLED for (int i = 0; i < side * tall_slab_depth / LANES; ++i) {
    values[i] = slab[(lane / side + i * LANES / side) * stride + row_across(gap, lane % side + i * LANES % side)];
  }
}

FUNCTION void subtract_tall_product(Scalar* sums, LOCAL Scalar* scratch, TallBlock at, GLOBAL const Scalar* strips,
                                    Offset stride) {
  enum { of_a = tall_side * tall_slab_depth / LANES, of_b = tile_side * tall_slab_depth / LANES };
  LOCAL Scalar *slab_a = scratch, *slab_b = scratch + tall_side * tall_slab_depth;
  Scalar next_a[of_a], next_b[of_b];
  fetch_whole_slab(next_a, tall_side, strips + at.row, at.gap, stride);
  fetch_whole_slab(next_b, tile_side, strips + at.column, 0, stride);
  for (int left = at.depth; left > 0; left -= tall_slab_depth) {
    UNROLLED for (int i = 0; i < of_a; ++i) slab_a[get_local_id(0) + i * LANES] = next_a[i];
    UNROLLED for (int i = 0; i < of_b; ++i) slab_b[get_local_id(0) + i * LANES] = conjugate(next_b[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (left > tall_slab_depth) {
      strips += tall_slab_depth * stride;
      fetch_whole_slab(next_a, tall_side, strips + at.row, at.gap, stride);
      fetch_whole_slab(next_b, tile_side, strips + at.column, 0, stride);
    }
    subtract_slabs(sums, tall_side, slab_a, slab_b, tall_slab_depth);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// As L D L^H, which leaves the square roots until they can all be taken at once. The lanes that hold a column pass it
// to all, through two buffers in turn.
FUNCTION void eliminate_sums(Scalar* sums, LOCAL Scalar* scratch, GLOBAL int* failure, int first_column) {
  const LaneShare own = share_of_product(tall_side);
  LOCAL Scalar* scales = scratch + 2 * tall_side;
  Real own_pivot = 0;
  UNROLLED for (int j = 0; j < own.columns; ++j) {
    for (int step = 0; step < own.column_step; ++step) {
      const int column = j * own.column_step + step;
      LOCAL Scalar* passed = scratch + step % 2 * tall_side;
      if (own.column == step) {
        UNROLLED for (int i = 0; i < own.rows; ++i) passed[own.row + row_offset(own, i)] = sums[j * own.rows + i];
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      Scalar in_rows[tall_side / 16], in_columns[tall_sums];
      const Real pivot = real_part(passed[column]);
      UNROLLED for (int i = 0; i < own.rows; ++i) in_rows[i] = passed[own.row + row_offset(own, i)];
      UNROLLED for (int k = j; k < own.columns; ++k) in_columns[k] = passed[own.column + k * own.column_step];
      if (own.column <= step) in_columns[j] = from_real(0);
      if (lane_index() == column) own_pivot = pivot;
      const Real reciprocal = 1 / pivot;
      UNROLLED for (int k = j; k < own.columns; ++k) {
        const Scalar factor = conjugate(in_columns[k]) * reciprocal;
        UNROLLED for (int i = 0; i < own.rows; ++i) sums[k * own.rows + i] -= times(in_rows[i], factor);
      }
    }
  }
  FOR_LANES (column, tile_side) {
    scales[column] = from_real(scale_of_pivot(own_pivot, failure, first_column + column));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLLED for (int k = 0; k < tall_sums; ++k) sums[k] *=
      real_part(scales[own.column + k / own.rows * own.column_step]);
}

FUNCTION void update_tall_block(Group group, LOCAL Scalar* scratch, TallBlock at, GLOBAL Scalar* matrix, Offset stride,
                                GLOBAL Scalar* diagonal, GLOBAL int* failure) {
  const LaneShare own = share_of_product(tall_side);
  GLOBAL Scalar* corner = matrix + (at.column + own.column) * stride + at.row + own.row;
  Scalar sums[tall_sums];
  UNROLLED for (int k = 0; k < tall_sums; ++k) {
    sums[k] = corner[k / own.rows * own.column_step * stride + row_across(at.gap, row_offset(own, k % own.rows))];
  }
  if (at.depth > 0) subtract_tall_product(sums, scratch, at, matrix + (at.column - at.behind) * stride, stride);
  if (at.is_finished) eliminate_sums(sums, scratch, failure, at.column);
  UNROLLED for (int k = 0; k < tall_sums; ++k) {
    const int row = row_offset(own, k % own.rows), column = k / own.rows * own.column_step;
    if (!at.is_finished || row >= tile_side) {
      corner[column * stride + row + at.gap] = sums[k];
    } else if (at.gap == 0) {
      diagonal[(own.column + column) * tile_side + own.row + row] = sums[k];
    }
  }
}
