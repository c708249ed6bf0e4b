// What the host's plan tells the kernels about a front. Read by both C++ and OpenCL C.
#pragma once

// The side of the square tiles that all dense work is cut into.
enum { tile_side = 32, tile_area = tile_side * tile_side };

typedef struct {
  int row, height, column, width;
} TileBounds;

// Which triangle a solve divides by.
typedef enum { by_factor, by_adjoint, by_stored_adjoint } Divisor;

// A dense block of the factorisation. Its rows are its pivots, then its boundary: the later unknowns that they touch.
// It keeps a panel, its `pivots` columns of L, and hands its parent an update, the Schur complement on its boundary.
typedef struct {
  Offset panel;   // rows x pivots, by columns
  Offset update;  // the lower triangle, packed by columns
  int first_pivot, pivots, rows;
  int first_row;  // in the arrays that have an element for each row of each front
  int parent;     // -1 for a root
  int first_child, children;
  int first_strip;  // in the table of where the parent's strips begin among this front's rows
} Front;

// Where the buffers of a stage begin, in the numbering of Front's offsets.
typedef struct {
  Offset panel, update, child_update;
} Window;

// The tile where two strips of a front cross.
typedef struct {
  int front;
  ushort row_strip, column_strip;
} TileTask;

// One launch of a triangular solve: a run of fronts, for `columns` right-hand sides from `first_column`.
typedef struct {
  Offset panel_window;
  int first_front, first_column, columns;
  int unknowns;   // the length of a right-hand side
  int work_rows;  // the rows of all fronts together
} SolveShape;

FUNCTION int strips_in(int rows) { return (rows + tile_side - 1) / tile_side; }

// A front's rows are cut into strips, the pivots and the boundary each on their own.
FUNCTION int strip_count(Front front) { return strips_in(front.pivots) + strips_in(front.rows - front.pivots); }

FUNCTION int strip_start(Front front, int strip) {
  const int boundary_strip = strip - strips_in(front.pivots);
  const int start = boundary_strip < 0 ? strip * tile_side : front.pivots + boundary_strip * tile_side;
  return start < front.rows ? start : front.rows;
}

// Element (row, column) of a front's update lies at update_column(front, column) + row, in the front's numbering.
FUNCTION Offset update_column(Front front, int column) {
  const Offset side = front.rows - front.pivots, skipped = column - front.pivots;
  return front.update + skipped * (2 * side - skipped - 1) / 2 - front.pivots;
}
