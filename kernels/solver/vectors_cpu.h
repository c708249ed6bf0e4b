// What a triangular solve does with a block and a vector; vectors_opencl.cl has the same for OpenCL. Blocks are stored
// by columns that are `stride` apart, and `scratch` has room for `vector_scratch` scalars. Each function ends with a
// SYNC.
#pragma once

#include "kernels/solver/blocks_cpu.h"

namespace unclip::solver::kernels {

inline constexpr int triangle_side = tile_side, vector_scratch = 1;

/// x = L^-1 x, or L^-H x, for a lower triangle of at most `triangle_side` rows.
template <class Scalar>
void solve_triangle(Scalar* x, Scalar* /*scratch*/, const Scalar* triangle, int side, Offset stride, Divisor divisor) {
  const bool adjoint = divisor != by_factor;
  for (int step = 0; step < side; ++step) {
    const int pivot = adjoint ? side - 1 - step : step;
    const Scalar solved = x[pivot] /= real_part(triangle[pivot * stride + pivot]);
    if (adjoint) {
      FOR_LANES (i, pivot) x[i] -= times(conjugate(triangle[i * stride + pivot]), solved);
    } else {
      FOR_LANES (i, side - 1 - pivot) x[pivot + 1 + i] -= times(triangle[pivot * stride + pivot + 1 + i], solved);
    }
  }
}

/// target -= block x.
template <class Scalar>
void subtract_block_times(Scalar* target, Scalar* /*scratch*/, const Scalar* block, int height, int width,
                          Offset stride, const Scalar* x) {
  for (int p = 0; p < width && height > 0; ++p) {
    const Scalar factor = x[p];
    FOR_LANES (row, height) target[row] -= times(block[p * stride + row], factor);
  }
}

/// target -= block^H x.
template <class Scalar>
void subtract_adjoint_times(Scalar* target, Scalar* /*scratch*/, const Scalar* block, int height, int width,
                            Offset stride, const Scalar* x) {
  constexpr int shares = 8;
  for (int column = 0; column < width; ++column) {
    const Scalar* entries = block + column * stride;
    Scalar sums[shares] = {}, rest = {};
    int row = 0;
    for (; row + shares <= height; row += shares) {
      VECTOR for (int i = 0; i < shares; ++i) sums[i] += times(conjugate(entries[row + i]), x[row + i]);
    }
    for (; row < height; ++row) rest += times(conjugate(entries[row]), x[row]);
    target[column] -= ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7])) + rest;
  }
}

}  // namespace unclip::solver::kernels
