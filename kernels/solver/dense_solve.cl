// Solves with a dense L, or with its adjoint, by blocks of `side` unknowns from `first`. The right-hand sides follow
// one another in `vectors`.

// One group takes a right-hand side.
KERNEL void solve_dense_block(Group group, int size, int first, int side, int adjoint, GLOBAL const Scalar* factor,
                              GLOBAL Scalar* vectors) {
  SHARED Scalar scratch[vector_scratch];
  GLOBAL Scalar* x = vectors + (Offset)group_index(group) * size + first;
  GLOBAL const Scalar* triangle = factor + first * padded_stride(size) + first;
  solve_panel_forward(x, scratch, triangle, side, adjoint ? 0 : side, padded_stride(size));
  solve_panel_backward(x, scratch, triangle, side, adjoint ? side : 0, padded_stride(size), by_stored_adjoint);
}

// The unknowns that are still to be solved lose their share of the block's. One group takes one of their `strips`.
KERNEL void subtract_dense_block(Group group, int size, int first, int side, int adjoint, int strips,
                                 GLOBAL const Scalar* factor, GLOBAL Scalar* vectors) {
  SHARED Scalar scratch[vector_scratch];
  GLOBAL Scalar* x = vectors + (Offset)(group_index(group) / strips) * size;
  const int start = (adjoint ? 0 : first + side) + group_index(group) % strips * tile_side;
  const Offset stride = padded_stride(size);
  const int count = min((int)tile_side, size - start);
  subtract_block_times(x + start, scratch, factor + first * stride + start, adjoint ? 0 : count, side, stride,
                       x + first);
  subtract_adjoint_times(x + start, scratch, factor + start * stride + first, side, adjoint ? count : 0, stride,
                         x + first);
}
