// The operations of vectors_cpu.h, for OpenCL.

enum {
  triangle_side = LANES,
  vector_scratch = LANES + 64,
  fetched_at_once = LANES < 256 ? 8 : 16,  // by one lane; fewer leave registers for more small groups
  corner_row = fetched_at_once + 2         // with the reciprocal of the diagonal, and the right-hand side
};

// A lane's row of a lower triangle, whose element in column p lies at elements[p step].
typedef struct {
  GLOBAL const Scalar* elements;
  Offset step;
  int length;  // without the diagonal
} TriangleRow;

// Past the row's length the values may be anything. Where the triangle has all those columns, none is checked.
FUNCTION void fetch_row_part(Scalar* values, TriangleRow row, int first, int side) {
  GLOBAL const Scalar* element = row.elements + first * row.step;
  if (first + fetched_at_once <= side && first < row.length) {
    UNROLLED for (int p = 0; p < fetched_at_once; ++p, element += row.step) values[p] = *element;
  } else if (first < row.length) {
    UNROLLED for (int p = 0; p < fetched_at_once; ++p, element += row.step) {
      if (first + p < row.length) values[p] = *element;
    }
  }
}

// By one lane, which needs no barrier between the unknowns.
FUNCTION void solve_corner(LOCAL Scalar* solved, LOCAL const Scalar* corner) {
  Scalar rest[fetched_at_once];
  UNROLLED for (int j = 0; j < fetched_at_once; ++j) rest[j] = corner[j * corner_row + fetched_at_once + 1];
  UNROLLED for (int p = 0; p < fetched_at_once; ++p) {
    rest[p] *= real_part(corner[p * corner_row + fetched_at_once]);
    UNROLLED for (int j = p + 1; j < fetched_at_once; ++j) rest[j] -= times(corner[j * corner_row + p], rest[p]);
  }
  UNROLLED for (int j = 0; j < fetched_at_once; ++j) solved[j] = rest[j];
}

// A lane takes a row, and the columns go by in runs: the lanes of a run share their corner of the triangle, one solves
// it, and all later ones subtract it. The adjoint, read from its last row and column, is a lower triangle too.
FUNCTION void solve_triangle(GLOBAL Scalar* x, LOCAL Scalar* scratch, GLOBAL const Scalar* triangle, int side,
                             Offset stride, Divisor divisor) {
  const bool is_reversed = divisor != by_factor, adjoint = divisor == by_adjoint;
  const int lane = lane_index(), index = lane >= side ? 0 : is_reversed ? side - 1 - lane : lane;
  const Offset down = adjoint ? stride : 1, across = adjoint ? 1 : stride;
  const TriangleRow row = {triangle + index * down + (is_reversed ? (side - 1) * across : 0),
                           is_reversed ? -across : across, lane < side ? lane : 0};
  LOCAL Scalar *solved = scratch, *corner = scratch + fetched_at_once;
  Scalar next[fetched_at_once];
  UNROLLED for (int p = 0; p < fetched_at_once; ++p) next[p] = from_real(0);
  fetch_row_part(next, row, 0, side);
  Scalar own = lane < side ? x[index] : from_real(0);
  const Real reciprocal = 1 / real_part(triangle[index * (stride + 1)]);
  for (int first = 0; first < side; first += fetched_at_once) {
    Scalar values[fetched_at_once];
    UNROLLED for (int p = 0; p < fetched_at_once; ++p) values[p] = adjoint ? conjugate(next[p]) : next[p];
    const int within = lane - first;
    if (within >= 0 && within < fetched_at_once) {
      LOCAL Scalar* shared = corner + within * corner_row;
      UNROLLED for (int p = 0; p < fetched_at_once; ++p) shared[p] = values[p];
      shared[fetched_at_once] = from_real(reciprocal);
      shared[fetched_at_once + 1] = own;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    fetch_row_part(next, row, first + fetched_at_once, side);
    if (lane == 0) solve_corner(solved, corner);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (within >= fetched_at_once && lane < side) {
      Scalar odd = from_real(0);
      UNROLLED for (int p = 0; p < fetched_at_once; p += 2) {
        own -= times(values[p], solved[p]);
        odd += times(values[p + 1], solved[p + 1]);
      }
      own -= odd;
    } else if (within >= 0 && lane < side) {
      own = solved[within];
    }
  }
  if (lane < side) x[index] = own;
  SYNC();
}

// Each of `outputs` elements of the target, from `first` to before `count`, loses the product of x with a line of the
// block. LANES / outputs lanes share a line, and those that run together read along the block's columns.
FUNCTION void subtract_lines(GLOBAL Scalar* target, LOCAL Scalar* scratch, GLOBAL const Scalar* block, int first,
                             int outputs, int count, int length, Offset stride, GLOBAL const Scalar* x, bool adjoint) {
  const int lane = lane_index(), shares = LANES / outputs;
  const int output = adjoint ? lane / shares : lane % outputs, share = adjoint ? lane % shares : lane / outputs;
  GLOBAL const Scalar* line = block + (first + output) * (adjoint ? stride : 1);
  const int end = first + output < count ? length : 0;
  Scalar sum = from_real(0);
  for (int start = share; start < end; start += fetched_at_once * shares) {
    Scalar values[fetched_at_once], factors[fetched_at_once];
    UNROLLED for (int k = 0; k < fetched_at_once; ++k) {
      const int p = start + k * shares;
      values[k] = p < end ? line[p * (adjoint ? 1 : stride)] : from_real(0);
      factors[k] = p < end ? x[p] : from_real(0);
    }
    UNROLLED for (int k = 0; k < fetched_at_once; ++k) {
      sum += times(adjoint ? conjugate(values[k]) : values[k], factors[k]);
    }
  }
  scratch[share * outputs + output] = sum;
  SYNC();
  if (lane < outputs && first + lane < count) {
    Scalar rest = target[first + lane];
    for (int other = 0; other < shares; ++other) rest -= scratch[other * outputs + lane];
    target[first + lane] = rest;
  }
  SYNC();
}

FUNCTION void subtract_block_times(GLOBAL Scalar* target, LOCAL Scalar* scratch, GLOBAL const Scalar* block, int height,
                                   int width, Offset stride, GLOBAL const Scalar* x) {
  int outputs = tile_side;
  while (outputs < min(height, LANES)) outputs *= 2;
  for (int first = 0; first < height; first += outputs) {
    subtract_lines(target, scratch, block, first, outputs, height, width, stride, x, false);
  }
}

FUNCTION void subtract_adjoint_times(GLOBAL Scalar* target, LOCAL Scalar* scratch, GLOBAL const Scalar* block,
                                     int height, int width, Offset stride, GLOBAL const Scalar* x) {
  for (int first = 0; first < (height > 0 ? width : 0); first += tile_side) {
    subtract_lines(target, scratch, block, first, tile_side, width, height, stride, x, true);
  }
}
