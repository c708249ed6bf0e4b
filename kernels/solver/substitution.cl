// Triangular solves with the panels of a multifrontal factor. One group takes one front and one right-hand side, and
// works on a vector with an element for each of the front's rows.

KERNEL void substitute_forward(Group group, SolveShape shape, GLOBAL const Front* fronts, GLOBAL const int* order,
                               GLOBAL const int* places, GLOBAL const Scalar* panels, GLOBAL const Scalar* b,
                               GLOBAL Scalar* work) {
  SHARED Scalar scratch[vector_scratch];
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
  solve_panel_forward(x, scratch, panels + (front.panel - shape.panel_window), front.rows, front.pivots, front.rows);
}

// The solutions take the places of the right-hand sides in `b`.
KERNEL void substitute_backward(Group group, SolveShape shape, GLOBAL const Front* fronts, GLOBAL const int* order,
                                GLOBAL const int* places, GLOBAL const Scalar* panels, GLOBAL Scalar* b,
                                GLOBAL Scalar* work) {
  SHARED Scalar scratch[vector_scratch];
  const Front front = fronts[shape.first_front + group_index(group) / shape.columns];
  const Offset column = group_index(group) % shape.columns;
  GLOBAL Scalar* target = b + (shape.first_column + column) * shape.unknowns;
  GLOBAL Scalar* vectors = work + column * shape.work_rows;
  GLOBAL Scalar* x = vectors + front.first_row;

  GLOBAL const Scalar* parent = vectors + fronts[max(front.parent, 0)].first_row;
  FOR_LANES (i, front.rows - front.pivots) x[front.pivots + i] = parent[places[front.first_row + front.pivots + i]];
  SYNC();
  solve_panel_backward(x, scratch, panels + (front.panel - shape.panel_window), front.rows, front.pivots, front.rows,
                       by_adjoint);
  FOR_LANES (i, front.pivots) target[order[front.first_pivot + i]] = x[i];
}
