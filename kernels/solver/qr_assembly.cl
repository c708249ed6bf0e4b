// Brings the rows of the matrix and of the children's triangles into the fronts of a QR factorisation.

// A column's `magnitude` is minus the binary exponent of its largest entry, less this, so that a buffer of zeros stands
// for the least normal number.
enum { exponent_bias = sizeof(Real) == 4 ? 126 : 1022 };

// What brings the largest entry of a column to between 1 and 2.
FUNCTION Real column_scale(int magnitude) { return ldexp((Real)1, magnitude + exponent_bias); }

// A value that is not finite lowers `failure` to -1.
KERNEL void measure_columns(Group group, int entries, GLOBAL const Scalar* values, GLOBAL const int* entry_positions,
                            GLOBAL int* magnitudes, GLOBAL int* failure) {
  FOR_ITEMS (entry, group, entries) {
    const Real value = values[entry];
    if (!isfinite(value)) {
      atomic_min(failure, -1);
    } else if (value != 0) {
      atomic_min(magnitudes + entry_positions[entry], -ilogb(value) - exponent_bias);
    }
  }
}

// The front with its offsets counted from the start of the stage's buffers.
FUNCTION Front in_window(Front front, Window window) {
  front.panel -= window.panel;
  front.update -= window.update;
  return front;
}

// Element (row, column) of the triangle, on or below the diagonal, is triangle_column(...)[row].
FUNCTION GLOBAL Scalar* triangle_column(Front front, int column, GLOBAL Scalar* panels, GLOBAL Scalar* updates) {
  return column < front.pivots ? panels + (front.panel + (Offset)column * front.rows)
                               : updates + update_column(front, column);
}

// Where `position` stands among a front's ascending positions.
FUNCTION int find_position(GLOBAL const int* positions, int count, int position) {
  int found = 0;
  for (; count > 1; count -= count / 2) found += positions[found + count / 2] <= position ? count / 2 : 0;
  return found;
}

// Where the rows come from.
typedef struct {
  GLOBAL const Front* fronts;
  GLOBAL const int *positions, *places, *row_starts, *entry_positions;
  GLOBAL const Scalar *values, *child_updates;
  Offset child_window;
} Origins;

// Copies one lane's share of a row. Its element for column k of the front goes to target[k + k / tile_side * gap +
// shift].
FUNCTION void copy_row(GLOBAL Scalar* target, int gap, Offset shift, RowSource source, Front front, Origins from,
                       int share) {
  if (source.front >= 0) {
    const Front child = from.fronts[source.front];
    const Offset start = update_column(child, source.row) - from.child_window;
    for (int i = source.row + share; i < child.rows; i += lanes_per_column) {
      const int k = from.places[child.first_row + i];
      target[k + k / tile_side * gap + shift] = from.child_updates[start + i];
    }
  } else if (source.row >= 0) {
    const int end = from.row_starts[source.row + 1];
    for (int entry = from.row_starts[source.row] + share; entry < end; entry += lanes_per_column) {
      const int k = find_position(from.positions + front.first_row, front.rows, from.entry_positions[entry]);
      target[k + k / tile_side * gap + shift] = from.values[entry];
    }
  }
}

KERNEL void gather_rows(Group group, QrShape shape, GLOBAL const Front* fronts, GLOBAL const int* positions,
                        GLOBAL const int* places, GLOBAL const int* row_starts, GLOBAL const int* entry_positions,
                        GLOBAL const RowSource* seats, GLOBAL const RowSource* loose, GLOBAL const int* band_starts,
                        GLOBAL const Band* bands, GLOBAL const Scalar* values, GLOBAL const Scalar* child_updates,
                        GLOBAL Scalar* updates, GLOBAL Scalar* panels, GLOBAL Scalar* storage) {
  const Origins from = {fronts,          positions, places,        row_starts,
                        entry_positions, values,    child_updates, shape.window.child_update};
  const int index = shape.first + group_index(group) / shape.shares, own = group_index(group) % shape.shares;
  const Front front = in_window(fronts[index], shape.window);
  const int strips = strips_in(front.rows);

  for (int first = own * tile_side; first < front.rows; first += shape.shares * tile_side) {
    const int width = min((int)tile_side, front.rows - first);
    FOR_LANES_2D (share, j, lanes_per_column, width) {
      GLOBAL Scalar* column = triangle_column(front, first + j, panels, updates);
      const int top = first + j < front.pivots ? 0 : first + j;
      for (int row = top + share; row < front.rows; row += lanes_per_column) column[row] = 0;
    }
    SYNC();
    FOR_LANES_2D (share, j, lanes_per_column, width) {
      copy_row(triangle_column(front, first + j, panels, updates), 0, 0, seats[front.first_row + first + j], front,
               from, share);
    }
  }

  // The groups take the bands in the opposite order, to even out their work.
  for (int i = band_starts[index] + shape.shares - 1 - own; i < band_starts[index + 1]; i += shape.shares) {
    const Band band = bands[i];
    GLOBAL Scalar* elements = storage + (band.storage - shape.band_window);
    const int stride = (band.height + tile_side) * tile_side;
    for (int strip = 0; strip < strips - band.first_strip; ++strip) {
      FOR_LANES (element, band.height * tile_side) elements[strip * stride + element] = 0;
    }
    SYNC();
    FOR_LANES_2D (share, row, lanes_per_column, band.height) {
      copy_row(elements, stride - tile_side, row * tile_side - band.first_strip * stride, loose[band.first_loose + row],
               front, from, share);
    }
  }
}
