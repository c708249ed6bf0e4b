// Triangular solves with a panel: `pivots` columns of L, `stride` apart, and a vector with an element for each row.

// The pivots' elements of x become L^-1 x, and the rest lose their share of them.
FUNCTION void solve_panel_forward(GLOBAL Scalar* x, LOCAL Scalar* scratch, GLOBAL const Scalar* panel, int rows,
                                  int pivots, Offset stride) {
  for (int first = 0; first < pivots; first += triangle_side) {
    const int width = min((int)triangle_side, pivots - first), below = first + width;
    GLOBAL const Scalar* strip = panel + first * stride;
    solve_triangle(x + first, scratch, strip + first, width, stride, by_factor);
    subtract_block_times(x + below, scratch, strip + below, rows - below, width, stride, x + first);
  }
}

// The pivots' elements of x become those of L^-H x; the rest hold the solution already.
FUNCTION void solve_panel_backward(GLOBAL Scalar* x, LOCAL Scalar* scratch, GLOBAL const Scalar* panel, int rows,
                                   int pivots, Offset stride, Divisor divisor) {
  for (int first = ((pivots + triangle_side - 1) / triangle_side - 1) * triangle_side; first >= 0;
       first -= triangle_side) {
    const int width = min((int)triangle_side, pivots - first), below = first + width;
    GLOBAL const Scalar* strip = panel + first * stride;
    subtract_adjoint_times(x + first, scratch, strip + below, rows - below, width, stride, x + below);
    solve_triangle(x + first, scratch, strip + first, width, stride, divisor);
  }
}
