// Multifrontal Cholesky, left-looking within a front: one group gathers a tile, finishes it and writes it, once.

FUNCTION TileBounds tile_bounds(Front front, int row_strip, int column_strip) {
  const int row = strip_start(front, row_strip), column = strip_start(front, column_strip);
  const TileBounds bounds = {row, strip_start(front, row_strip + 1) - row, column,
                             strip_start(front, column_strip + 1) - column};
  return bounds;
}

// tile = the matrix's own entries, which lie in the pivots' columns.
FUNCTION void gather_entries(LOCAL Scalar* tile, TileBounds at, int columns, GLOBAL const int* pivots,
                             GLOBAL const int* entry_starts, GLOBAL const int* entry_rows,
                             GLOBAL const Scalar* values) {
  FOR_LANES (i, tile_area) tile[i] = from_real(0);
  SYNC();
  FOR_LANES_2D (share, column, lanes_per_column, columns) {
    const int unknown = pivots[column], end = entry_starts[unknown + 1];
    for (int first = entry_starts[unknown] + share; first < end; first += loads_at_once * lanes_per_column) {
      int rows[loads_at_once];
      Scalar fetched[loads_at_once];
      UNROLLED for (int k = 0; k < loads_at_once; ++k) {
        const int entry = first + k * lanes_per_column;
        rows[k] = entry < end ? entry_rows[entry] - at.row : -1;
        fetched[k] = entry < end ? values[entry] : from_real(0);
      }
      UNROLLED for (int k = 0; k < loads_at_once; ++k) {
        if ((uint)rows[k] < (uint)at.height) tile[column * tile_side + rows[k]] = fetched[k];
      }
    }
  }
  SYNC();
}

FUNCTION void store_update(GLOBAL Scalar* updates, LOCAL const Scalar* tile, TileBounds at, Front front) {
  FOR_LANES_2D (i, j, tile_side, at.width) {
    const int row = at.row + i, column = at.column + j;
    if (i < at.height && row >= column) updates[update_column(front, column) + row] = tile[j * tile_side + i];
  }
}

// The group that finishes the tile to the left of a diagonal tile goes on to factor that one, so that each strip of
// pivots takes a single launch.
KERNEL void factor_tiles(Group group, GLOBAL const TileTask* tasks, int first_task, Window window,
                         GLOBAL const Front* fronts, GLOBAL const int* order, GLOBAL const int* entry_starts,
                         GLOBAL const int* entry_rows, GLOBAL const int* places, GLOBAL const int* strip_starts,
                         GLOBAL const Scalar* values, GLOBAL const Scalar* child_updates, GLOBAL Scalar* updates,
                         GLOBAL Scalar* panels, GLOBAL int* failure) {
  SHARED Scalar tile[tile_area], scratch[tile_area];
  const TileTask task = tasks[first_task + group_index(group)];
  Front front = fronts[task.front];
  front.update -= window.update;
  GLOBAL Scalar* panel = panels + (front.panel - window.panel);

  const bool opens_diagonal = task.row_strip == task.column_strip + 1 && task.row_strip < strips_in(front.pivots);
  for (int strip = task.column_strip; strip <= task.column_strip + opens_diagonal; ++strip) {
    const TileBounds at = tile_bounds(front, task.row_strip, strip);
    const bool in_panel = at.column < front.pivots;
    gather_entries(tile, at, in_panel ? at.width : 0, order + front.first_pivot + min(at.column, front.pivots),
                   entry_starts, entry_rows, values);
    for (int i = 0; i < front.children; ++i) {
      Front child = fronts[front.first_child + i];
      child.update -= window.child_update;
      GLOBAL const int* ranges = strip_starts + child.first_strip;
      const TileBounds part = {ranges[task.row_strip], ranges[task.row_strip + 1] - ranges[task.row_strip],
                               ranges[strip], ranges[strip + 1] - ranges[strip]};
      add_update_part(tile, at, child_updates, child, part, places + child.first_row);
    }
    subtract_product(group, tile, scratch, panel + at.row, at.height, panel + at.column, at.width,
                     min(at.column, front.pivots), front.rows);
    if (in_panel) {
      eliminate_tile(tile, scratch, panel, front.rows, at.row, at.column, at.width, failure, front.first_pivot);
      store_tile(panel + (Offset)at.column * front.rows + at.row, tile, at.height, at.width, front.rows);
    } else {
      store_update(updates, tile, at, front);
    }
  }
}
