// The unit of work of the dense Cholesky; tall_opencl.cl has the same for OpenCL.
#pragma once

#include "kernels/solver/blocks_cpu.h"

namespace unclip::solver::kernels {

inline constexpr int tall_scratch = 2 * tile_area;

/// Does what `at` says to a block of the padded matrix. `scratch` has room for `tall_scratch` scalars. Several groups
/// finish the same strip at once, and each reads the tile on its diagonal. So the factor of that tile goes into
/// `diagonal` instead.
template <class Scalar>
void update_tall_block(Group group, Scalar* scratch, TallBlock at, Scalar* matrix, Offset stride, Scalar* diagonal,
                       int* failure) {
  const Scalar* const strips = matrix + (at.column - at.behind) * stride;
  for (int top = 0; top < at.height; top += tile_side) {
    const bool is_diagonal = at.is_finished && top == 0;
    const int row = at.row + top + (top > 0 ? at.gap : 0);
    Scalar *const place = matrix + at.column * stride + row, *const tile = scratch + (is_diagonal ? 0 : tile_area);
    load_tile(tile, place, tile_side, tile_side, stride);
    subtract_product<Scalar>(group, tile, nullptr, strips + row, tile_side, strips + at.column, tile_side, at.depth,
                             stride);
    if (is_diagonal) {
      factor_tile(tile, scratch + tile_area, tile_side, failure, at.column);
      FOR_LANES (i, at.gap == 0 ? tile_area : 0) diagonal[i] = tile[i];
    } else {
      divide_tile(tile, scratch, at.is_finished ? tile_side : 0);
      FOR_LANES_2D (i, j, tile_side, tile_side) place[j * stride + i] = tile[j * tile_side + i];
    }
  }
}

}  // namespace unclip::solver::kernels
