// Dense work on one tile in local memory. Each function ends with a SYNC.

FUNCTION void store_tile(GLOBAL Scalar* block, LOCAL const Scalar* tile, int height, int width, Offset stride) {
  FOR_LANES_2D (row, column, tile_side, width) {
    if (row < height) block[column * stride + row] = tile[column * tile_side + row];
  }
  SYNC();
}

// Finds the tile of L at (row, column) of a panel. `tile` holds that of the matrix, less the product of the columns to
// its left, and the tile on the diagonal above it is finished.
FUNCTION void eliminate_tile(LOCAL Scalar* tile, LOCAL Scalar* scratch, GLOBAL const Scalar* panel, Offset stride,
                             int row, int column, int width, GLOBAL int* failure, int first_pivot) {
  const int factored = row == column ? width : 0, divided = width - factored;
  factor_tile(tile, scratch, factored, failure, first_pivot + column);
  load_tile(scratch, panel + column * stride + column, divided, divided, stride);
  divide_tile(tile, scratch, divided);
}
