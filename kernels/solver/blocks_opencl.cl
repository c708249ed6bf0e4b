// The block operations that each back end writes in its own way. blocks_cpu.h states what they do.
//
// A group waits for memory far longer than it computes. So a lane first asks for all its values, in a loop of fixed
// length, and only then uses them.

enum { tile_share = tile_area / LANES };  // the elements for each lane

FUNCTION void load_tile(LOCAL Scalar* tile, GLOBAL const Scalar* block, int height, int width, Offset stride) {
  Scalar values[tile_share];
  fetch_slab(values, tile_share, block, height, width, stride, 0);
  UNROLLED for (int i = 0; i < tile_share; ++i) tile[get_local_id(0) + i * LANES] = values[i];
  SYNC();
}

FUNCTION void add_update_part(LOCAL Scalar* tile, TileBounds at, GLOBAL const Scalar* updates, Front child,
                              TileBounds part, GLOBAL const int* places) {
  const int i = get_local_id(0) % tile_side, row = part.row + i;
  const int place = i < part.height ? places[row] - at.row : 0;
  Scalar values[tile_share];
  int columns[tile_share];
  UNROLLED for (int k = 0; k < tile_share; ++k) {
    const int j = get_local_id(0) / tile_side + k * lanes_per_column, column = part.column + j;
    const bool is_there = i < part.height && j < part.width && row >= column;
    values[k] = is_there ? updates[update_column(child, column) + row] : from_real(0);
    columns[k] = is_there ? places[column] : -1;
  }
  UNROLLED for (int k = 0; k < tile_share; ++k) {
    if (columns[k] >= 0) tile[(columns[k] - at.column) * tile_side + place] += values[k];
  }
  SYNC();
}

// tile(:, k) -= scale tile(:, column) conj(triangle(k, column)), for each later column k. It keeps all the lanes busy.
FUNCTION void subtract_from_later_columns(LOCAL Scalar* tile, LOCAL const Scalar* triangle, int column, int width,
                                          Real scale) {
  enum { columns = tile_side / lanes_per_column };
  const int row = get_local_id(0) % tile_side, first = get_local_id(0) / tile_side * columns;
  if (first + columns > column + 1 && first < width) {
    const Scalar factor = tile[column * tile_side + row] * scale;
    Scalar rest[columns];  // all are read before any is written, as the compiler cannot tell the two tiles apart
    UNROLLED for (int j = 0; j < columns; ++j) {
      rest[j] =
          tile[(first + j) * tile_side + row] - times(factor, conjugate(triangle[column * tile_side + first + j]));
    }
    UNROLLED for (int j = 0; j < columns; ++j) {
      if (first + j > column) tile[(first + j) * tile_side + row] = rest[j];
    }
  }
  SYNC();
}

// 1 over its root. One that is not positive lowers `failure` to its column.
FUNCTION Real scale_of_pivot(Real pivot, GLOBAL int* failure, int column) {
  if (!(pivot > 0 && isfinite(pivot))) atomic_min(failure, column);
  return 1 / sqrt(pivot);
}

// As L D L^H, which leaves the square roots until they can all be taken at once.
FUNCTION void factor_tile(LOCAL Scalar* tile, LOCAL Scalar* scratch, int width, GLOBAL int* failure, int first_column) {
  for (int column = 0; column < width - 1; ++column) {
    subtract_from_later_columns(tile, tile, column, width, 1 / real_part(tile[column * tile_side + column]));
  }
  FOR_LANES (column, width) {
    scratch[column] =
        from_real(scale_of_pivot(real_part(tile[column * tile_side + column]), failure, first_column + column));
  }
  SYNC();
  FOR_LANES_2D (row, column, tile_side, width) {
    const Scalar element = tile[column * tile_side + row] * real_part(scratch[column]);
    tile[column * tile_side + row] = row > column ? element : from_real(row == column ? real_part(element) : 0);
  }
  SYNC();
}

FUNCTION void divide_tile(LOCAL Scalar* tile, LOCAL Scalar* triangle, int width) {
  FOR_LANES (i, width) triangle[i * tile_side + i] = from_real(1 / real_part(triangle[i * tile_side + i]));
  SYNC();
  for (int column = 0; column < width - 1; ++column) {
    subtract_from_later_columns(tile, triangle, column, width, real_part(triangle[column * tile_side + column]));
  }
  FOR_LANES_2D (row, column, tile_side, width)
    tile[column * tile_side + row] *= real_part(triangle[column * tile_side + column]);
  SYNC();
}

// The lanes that run together share their columns, so that they all read the same element of b.
FUNCTION void subtract_tile_product(Group group, LOCAL Scalar* tile, LOCAL const Scalar* a, int height,
                                    LOCAL const Scalar* b, int width) {
  enum { columns = tile_side / lanes_per_column };
  const int row = get_local_id(0) % tile_side, first = get_local_id(0) / tile_side * columns;
  if (first < width) {
    Scalar sums[columns];
    UNROLLED for (int j = 0; j < columns; ++j) sums[j] = tile[(first + j) * tile_side + row];
    _Pragma("unroll 8") for (int p = 0; p < tile_side; ++p) {
      const Scalar factor = a[p * tile_side + row];
      UNROLLED for (int j = 0; j < columns; ++j) sums[j] -= times(factor, b[(first + j) * tile_side + p]);
    }
    UNROLLED for (int j = 0; j < columns; ++j) tile[(first + j) * tile_side + row] = sums[j];
  }
  SYNC();
}

FUNCTION void multiply_by_row(LOCAL Scalar* products, LOCAL const Scalar* block, int width, int j) {
  const int row = get_local_id(0) % tile_side;
  Scalar sum = from_real(0);
  _Pragma("unroll 8") for (int p = get_local_id(0) / tile_side; p < width; p += lanes_per_column) {
    sum += times(block[p * tile_side + row], block[p * tile_side + j]);
  }
  products[get_local_id(0)] = sum;
  SYNC();
}

FUNCTION void subtract_row_multiples(LOCAL Scalar* block, int width, int j, LOCAL const Scalar* weights) {
  enum { columns = tile_side / lanes_per_column };
  const int row = get_local_id(0) % tile_side;
  const Scalar weight = weights[row];
  for (int first = get_local_id(0) / tile_side * columns; first < (row > j ? width : 0); first += tile_side) {
    LOCAL Scalar* part = block + first * tile_side;
    Scalar rest[columns];
    UNROLLED for (int p = 0; p < columns; ++p) rest[p] =
        part[p * tile_side + row] - times(weight, part[p * tile_side + j]);
    UNROLLED for (int p = 0; p < columns; ++p) part[p * tile_side + row] = rest[p];
  }
  SYNC();
}
