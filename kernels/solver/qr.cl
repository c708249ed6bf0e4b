// Multifrontal QR: sweeps the bands of the assembled fronts into their triangles, and right-hand sides after them.

// Turns a strip of a band into reflectors. The columns are scaled meanwhile, so that no square overflows or underflows.
KERNEL void reflect_strips(Group group, QrShape shape, GLOBAL const Crossing* crossings, GLOBAL const Front* fronts,
                           GLOBAL const Band* bands, GLOBAL const int* positions, GLOBAL const int* magnitudes,
                           GLOBAL Scalar* updates, GLOBAL Scalar* panels, GLOBAL Scalar* storage) {
  SHARED Scalar tile[tile_area], block[band_area], scales[tile_side], inverses[tile_side], taus[tile_side];
  SHARED Scalar scratch[(1 + lanes_per_column) * tile_side];
  const Crossing at = crossings[shape.first + group_index(group)];
  const Band band = bands[at.band];
  const Front front = in_window(fronts[band.front], shape.window);
  const int first = at.strip * tile_side, width = min((int)tile_side, front.rows - first);
  GLOBAL Scalar* elements = storage + (band_strip(band, at.strip) - shape.band_window);

  FOR_LANES (k, tile_side) {
    scales[k] = k < width ? column_scale(magnitudes[positions[front.first_row + first + k]]) : 1;
    inverses[k] = 0;
    taus[k] = 1;
  }
  SYNC();
  FOR_LANES_2D (k, j, tile_side, tile_side) {
    GLOBAL const Scalar* column = triangle_column(front, first + min(j, width - 1), panels, updates) + first;
    tile[j * tile_side + k] = j <= k && k < width ? column[k] * scales[k] : 0;
  }
  FOR_LANES_2D (k, row, tile_side, band.height) block[row * tile_side + k] = elements[row * tile_side + k] * scales[k];
  SYNC();
  for (int j = 0; j < width; ++j) reflect_row(tile, block, band.height, j, inverses, taus, scratch);
  FOR_LANES (k, tile_side) scales[k] = 1 / scales[k];
  SYNC();
  FOR_LANES_2D (k, j, tile_side, width) {
    GLOBAL Scalar* column = triangle_column(front, first + j, panels, updates) + first;
    if (j <= k && k < width) column[k] = tile[j * tile_side + k] * scales[k];
  }
  FOR_LANES_2D (k, row, tile_side, band.height)
    elements[row * tile_side + k] = block[row * tile_side + k] * inverses[k];
  SYNC();
  store_reflector_factor(elements + band.height * tile_side, tile, taus, width, block);
}

// Applies those reflectors to the later strips. The groups that share a crossing take one each.
KERNEL void update_strips(Group group, QrShape shape, GLOBAL const Crossing* crossings, GLOBAL const Front* fronts,
                          GLOBAL const Band* bands, GLOBAL Scalar* updates, GLOBAL Scalar* panels,
                          GLOBAL Scalar* storage) {
  SHARED Scalar tile[tile_area], scratch[2 * tile_area];
  const Crossing at = crossings[shape.first + group_index(group) / shape.shares];
  const Band band = bands[at.band];
  const Front front = in_window(fronts[band.front], shape.window);
  const int target = at.strip + 1 + group_index(group) % shape.shares;
  const int first = target * tile_side, width = min((int)tile_side, front.rows - first);
  if (width <= 0) return;

  FOR_LANES_2D (k, j, tile_side, tile_side) {
    GLOBAL const Scalar* column = triangle_column(front, at.strip * tile_side + j, panels, updates) + first;
    tile[j * tile_side + k] = k < width ? -column[k] : 0;
  }
  SYNC();
  apply_reflectors(group, tile, storage + (band_strip(band, target) - shape.band_window), width,
                   storage + (band_strip(band, at.strip) - shape.band_window), band.height, scratch);
  FOR_LANES_2D (k, j, tile_side, tile_side) {
    GLOBAL Scalar* column = triangle_column(front, at.strip * tile_side + j, panels, updates) + first;
    if (k < width) column[k] -= tile[j * tile_side + k];
  }
}

// A pivot of at most `tolerance` times its column's size lowers `failure` to its position.
KERNEL void check_rank(Group group, QrShape shape, Real tolerance, GLOBAL const Front* fronts,
                       GLOBAL const int* magnitudes, GLOBAL const Scalar* panels, GLOBAL int* failure) {
  const Front front = in_window(fronts[shape.first + group_index(group)], shape.window);
  FOR_LANES (j, front.pivots) {
    const int position = front.first_pivot + j;
    const Real pivot = fabs(panels[front.panel + (Offset)j * front.rows + j]) * column_scale(magnitudes[position]);
    if (!(pivot > tolerance)) atomic_min(failure, position);
  }
}

FUNCTION Scalar source_element(RowSource source, GLOBAL const Front* fronts, GLOBAL const Scalar* b,
                               GLOBAL const Scalar* vectors) {
  if (source.front >= 0) return vectors[fronts[source.front].first_row + source.row];
  return source.row >= 0 ? b[source.row] : 0;
}

// Leaves Q^T b in `work`, as the forward substitution of a Cholesky factor leaves L^-1 b. The shares are right-hand
// sides.
KERNEL void reflect_right_hand_sides(Group group, QrShape shape, int first_column, int equations, int work_rows,
                                     GLOBAL const Front* fronts, GLOBAL const RowSource* seats,
                                     GLOBAL const RowSource* loose, GLOBAL const int* band_starts,
                                     GLOBAL const Band* bands, GLOBAL const Scalar* storage, GLOBAL const Scalar* b,
                                     GLOBAL Scalar* work) {
  SHARED Scalar elements[band_rows], runs[runs_in_band * (int)tile_side], scratch[2 * tile_side];
  const int index = shape.first + group_index(group) / shape.shares;
  const Offset column = group_index(group) % shape.shares;
  const Front front = fronts[index];
  GLOBAL const Scalar* source = b + (first_column + column) * equations;
  GLOBAL Scalar* vectors = work + column * work_rows;
  GLOBAL Scalar* x = vectors + front.first_row;

  FOR_LANES (j, front.rows) x[j] = source_element(seats[front.first_row + j], fronts, source, vectors);
  for (int i = band_starts[index]; i < band_starts[index + 1]; ++i) {
    const Band band = bands[i];
    FOR_LANES (row, band_rows) {
      elements[row] = row < band.height ? source_element(loose[band.first_loose + row], fronts, source, vectors) : 0;
    }
    FOR_LANES (element, runs_in_band * (int)tile_side) runs[element] = 0;
    SYNC();
    for (int strip = band.first_strip; strip < strips_in(front.rows); ++strip) {
      reflect_vector(x + strip * tile_side, min((int)tile_side, front.rows - strip * tile_side), elements,
                     storage + (band_strip(band, strip) - shape.band_window), band.height, runs, scratch);
    }
  }
}
