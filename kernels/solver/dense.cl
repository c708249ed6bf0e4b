// Dense Cholesky, on the padded matrix of dense.h. dense_schedule.h describes its steps.

// Makes the padded lower triangle from either triangle of the caller's matrix. A group takes a column.
KERNEL void pad_triangle(Group group, int size, int is_upper, GLOBAL const Scalar* source, GLOBAL Scalar* matrix) {
  const int column = group_index(group), top = column / tile_side * tile_side;
  const Offset stride = padded_stride(size);
  FOR_LANES (i, (int)stride - top) {
    const Offset row = top + i;
    Scalar element = from_real(row == column ? 1 : 0);
    if (column <= row && row < size) {
      element = is_upper ? conjugate(source[row * size + column]) : source[(Offset)column * size + row];
    }
    matrix[column * stride + row] = element;
  }
}

// Each of the first `finishers` groups takes the diagonal at `column` and some rows under it. Each other group takes
// one of the updates. From here on, `size` is the padded one.
KERNEL void factor_dense_step(Group group, int size, int column, int finishers, int first_update,
                              GLOBAL const DenseUpdate* updates, GLOBAL Scalar* matrix, GLOBAL Scalar* diagonals,
                              GLOBAL int* failure) {
  SHARED Scalar scratch[tall_scratch];
  const int index = group_index(group), behind = min((int)tile_side, column);
  TallBlock at = {column, 0, index * ((int)tall_side - tile_side), column, behind, behind, true};
  if (index >= finishers) {
    const DenseUpdate update = updates[first_update + index - finishers];
    const TallBlock later = {update.row_strip * tile_side,
                             0,
                             0,
                             update.column_strip * tile_side,
                             (update.column_strip - update.first_strip) * tile_side,
                             update.strips * tile_side,
                             false};
    at = later;
  }
  at.height = min((int)tall_side, size - at.row - at.gap);
  update_tall_block(group, scratch, at, matrix, padded_stride(size), diagonals + (Offset)column * tile_side, failure);
}

// Puts the diagonal's tiles in their places, and mirrors the blocks of a solve. One group takes a tile of such a block.
KERNEL void complete_blocks(Group group, int size, GLOBAL const Scalar* diagonals, GLOBAL Scalar* matrix) {
  const int tiles = (int)solved_block_side / tile_side;
  const Offset stride = padded_stride(size), top = group_index(group) / tiles * tile_side;
  const Offset left = top - top % solved_block_side + group_index(group) % tiles * tile_side;
  FOR_LANES_2D (i, j, tile_side, left <= top ? tile_side : 0) {
    const Offset row = top + i, column = left + j;
    if (row < column) continue;
    const Scalar element = left == top ? diagonals[column * tile_side + i] : matrix[column * stride + row];
    matrix[column * stride + row] = row == column ? from_real(real_part(element)) : element;
    if (row > column) matrix[row * stride + column] = conjugate(element);
  }
}
