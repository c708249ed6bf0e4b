// Triangular solves with the panels of a multifrontal factor. One group takes one front and one right-hand side, and
// works on a vector with an element for each of the front's rows.

// The pivots' elements of x become L^-1 x, and the rest lose their share of them.
FUNCTION void solve_panel_forward(GLOBAL Scalar* x, GLOBAL const Scalar* panel, int rows, int pivots,
                                  LOCAL Scalar* triangle, LOCAL Scalar* part) {
  for (int first = 0; first < pivots; first += tile_side) {
    const int width = min((int)tile_side, pivots - first), below = first + width;
    GLOBAL const Scalar* strip = panel + (Offset)first * rows;
    FOR_LANES (i, width) part[i] = x[first + i];
    load_tile(triangle, strip + first, width, width, rows);
    for (int column = 0; column < width; ++column) {
      const Scalar solved = part[column] / real_part(triangle[column * tile_side + column]);
      FOR_LANES (i, width) {
        if (i > column) part[i] -= times(triangle[column * tile_side + i], solved);
      }
      SYNC();
    }
    FOR_LANES (i, width) x[first + i] = part[i] = part[i] / real_part(triangle[i * tile_side + i]);
    SYNC();
    subtract_block_times(x + below, strip + below, rows - below, width, rows, part);
    SYNC();
  }
}

// The pivots' elements of x become those of L^-H x; the rest hold the solution already.
FUNCTION void solve_panel_backward(GLOBAL Scalar* x, GLOBAL const Scalar* panel, int rows, int pivots,
                                   LOCAL Scalar* triangle, LOCAL Scalar* part) {
  for (int first = (strips_in(pivots) - 1) * tile_side; first >= 0; first -= tile_side) {
    const int width = min((int)tile_side, pivots - first), below = first + width;
    GLOBAL const Scalar* strip = panel + (Offset)first * rows;
    FOR_LANES (i, width) part[i] = x[first + i];
    subtract_adjoint_times(part, triangle, strip + below, rows - below, width, rows, x + below);
    load_tile(triangle, strip + first, width, width, rows);
    for (int row = width - 1; row > 0; --row) {
      const Scalar solved = part[row] / real_part(triangle[row * tile_side + row]);
      FOR_LANES (i, row) part[i] -= times(conjugate(triangle[i * tile_side + row]), solved);
      SYNC();
    }
    FOR_LANES (i, width) x[first + i] = part[i] / real_part(triangle[i * tile_side + i]);
    SYNC();
  }
}

KERNEL void substitute_forward(Group group, SolveShape shape, GLOBAL const Front* fronts, GLOBAL const int* order,
                               GLOBAL const int* places, GLOBAL const Scalar* panels, GLOBAL const Scalar* b,
                               GLOBAL Scalar* work) {
  SHARED Scalar triangle[tile_area], part[tile_side];
  const Front front = fronts[shape.first_front + group_index(group) / shape.columns];
  const Offset column = group_index(group) % shape.columns;
  GLOBAL const Scalar* source = b + (shape.first_column + column) * shape.unknowns;
  GLOBAL Scalar* vectors = work + column * shape.work_rows;
  GLOBAL Scalar* x = vectors + front.first_row;

  FOR_LANES (i, front.rows) x[i] = i < front.pivots ? source[order[front.first_pivot + i]] : from_real(0);
  SYNC();
  for (int i = 0; i < front.children; ++i) {
    const Front child = fronts[front.first_child + i];
    const int boundary = child.first_row + child.pivots;
    FOR_LANES (j, child.rows - child.pivots) x[places[boundary + j]] += vectors[boundary + j];
    SYNC();
  }
  solve_panel_forward(x, panels + (front.panel - shape.panel_window), front.rows, front.pivots, triangle, part);
}

// The solutions take the places of the right-hand sides in `b`.
KERNEL void substitute_backward(Group group, SolveShape shape, GLOBAL const Front* fronts, GLOBAL const int* order,
                                GLOBAL const int* places, GLOBAL const Scalar* panels, GLOBAL Scalar* b,
                                GLOBAL Scalar* work) {
  SHARED Scalar triangle[tile_area], part[tile_side];
  const Front front = fronts[shape.first_front + group_index(group) / shape.columns];
  const Offset column = group_index(group) % shape.columns;
  GLOBAL Scalar* target = b + (shape.first_column + column) * shape.unknowns;
  GLOBAL Scalar* vectors = work + column * shape.work_rows;
  GLOBAL Scalar* x = vectors + front.first_row;

  GLOBAL const Scalar* parent = vectors + fronts[max(front.parent, 0)].first_row;
  FOR_LANES (i, front.rows - front.pivots) x[front.pivots + i] = parent[places[front.first_row + front.pivots + i]];
  SYNC();
  solve_panel_backward(x, panels + (front.panel - shape.panel_window), front.rows, front.pivots, triangle, part);
  FOR_LANES (i, front.pivots) target[order[front.first_pivot + i]] = x[i];
}
