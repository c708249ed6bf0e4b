// The product of two strips, as blocks_cpu.h states it. Each lane sums some elements in registers, while slabs of the
// two operands pass through local memory.

// A lane's elements are `rows` x `columns`, from (row, column) on. Its columns are `column_step` apart. Its rows
// come in pairs, which one instruction reads, and have `row_step` lanes' rows between them.
typedef struct {
  int row, column, rows, columns, row_step, column_step;
} LaneShare;

// Of a product that is `side` rows high. Neighbouring lanes share a row, and the next but one a column, which halves
// the time to read them from local memory.
FUNCTION LaneShare share_of_product(int side) {
  const int row_step = side == tile_side ? 8 : 16, column_step = LANES / row_step, lane = get_local_id(0);
  const LaneShare share = {lane / 2 % row_step * 2,
                           lane / 2 / row_step * 2 + lane % 2,
                           side / row_step,
                           tile_side / column_step,
                           row_step,
                           column_step};
  return share;
}

FUNCTION int row_offset(LaneShare own, int i) { return i / 2 * 2 * own.row_step + i % 2; }

// sums -= a b^T, for slabs of `side` and of `tile_side` rows.
FUNCTION void subtract_slabs(Scalar* sums, int side, LOCAL const Scalar* a, LOCAL const Scalar* b, int depth) {
  const LaneShare own = share_of_product(side);
  UNROLLED for (int p = 0; p < depth; ++p) {
    UNROLLED for (int j = 0; j < own.columns; ++j) {
      const Scalar factor = b[p * tile_side + own.column + j * own.column_step];
      UNROLLED for (int i = 0; i < own.rows; ++i) {
        sums[j * own.rows + i] -= times(a[p * side + own.row + row_offset(own, i)], factor);
      }
    }
  }
}

// A lane's `count` values from column `first` on, with zeros outside `height` x `depth`.
FUNCTION void fetch_slab(Scalar* values, int count, GLOBAL const Scalar* strip, int height, int depth, Offset stride,
                         int first) {
  const int lane = get_local_id(0), row = lane % tile_side, column = first + lane / tile_side;
  const int left = row < height ? depth - column : 0;
  GLOBAL const Scalar* own = strip + column * stride + row;
  UNROLLED for (int i = 0; i < count; ++i, own += lanes_per_column * stride) {
    values[i] = i * lanes_per_column < left ? *own : from_real(0);
  }
}

FUNCTION void subtract_product(Group group, LOCAL Scalar* tile, LOCAL Scalar* scratch, GLOBAL const Scalar* a,
                               int height, GLOBAL const Scalar* b, int width, int depth, Offset stride) {
  enum { slab_depth = tile_side / 2, slab_area = slab_depth * tile_side, fetched = slab_area / LANES };
  Scalar sums[tile_area / LANES], next_a[fetched], next_b[fetched];
  UNROLLED for (int k = 0; k < tile_area / LANES; ++k) sums[k] = from_real(0);
  fetch_slab(next_a, fetched, a, height, depth, stride, 0);
  fetch_slab(next_b, fetched, b, width, depth, stride, 0);
  for (int first = 0; first < depth; first += slab_depth) {
    UNROLLED for (int i = 0; i < fetched; ++i) {
      scratch[get_local_id(0) + i * LANES] = next_a[i];
      scratch[slab_area + get_local_id(0) + i * LANES] = conjugate(next_b[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    fetch_slab(next_a, fetched, a, height, depth, stride, first + slab_depth);  // in flight during the arithmetic
    fetch_slab(next_b, fetched, b, width, depth, stride, first + slab_depth);
    subtract_slabs(sums, tile_side, scratch, scratch + slab_area, slab_depth);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const LaneShare own = share_of_product(tile_side);
  UNROLLED for (int k = 0; k < tile_area / LANES; ++k) {
    tile[(own.column + k / own.rows * own.column_step) * tile_side + own.row + row_offset(own, k % own.rows)] +=
        sums[k];
  }
  SYNC();
}
