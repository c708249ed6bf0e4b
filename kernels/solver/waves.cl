// A triangle L whose rows come in waves, each of which reads only earlier ones. wave_triangle.h describes its arrays.

// Picks the triangle from the values of the pattern. A diagonal that it lacks is zero, unless all are to be one.
// Lowers the three `flaws` to the first row that has a value that is not finite, a zero diagonal, and a negative one.
KERNEL void gather_values(Group group, int unknowns, int is_unit, GLOBAL const int* pattern_starts,
                          GLOBAL const uchar* roles, GLOBAL const int* starts, GLOBAL const Scalar* source,
                          GLOBAL Scalar* values, GLOBAL int* flaws) {
  FOR_ITEMS (row, group, unknowns) {
    Scalar diagonal = is_unit ? 1 : 0, zero_if_finite = 0;
    int next = starts[row];
    for (int first = pattern_starts[row], entry = first, end = pattern_starts[row + 1]; entry < end; ++entry) {
      const Scalar value = source[entry];
      const int role = role_in_row(roles + first_role_byte(row, first), entry - first);
      if (role == on_diagonal && !is_unit) diagonal = value;
      if (role == within_triangle) zero_if_finite *= values[next++] = value;
    }
    values[next] = diagonal;
    if (zero_if_finite * diagonal != 0) atomic_min(flaws, row);
    if (diagonal <= 0) atomic_min(flaws + (diagonal == 0 ? 1 : 2), row);
  }
}

FUNCTION Scalar term(Scalar product, int absolute) { return absolute ? fabs(product) : product; }

// Adds to `sum` every `step`th entry from `first` to `end`, each times the element of x in its column.
FUNCTION Scalar add_row(Scalar sum, GLOBAL const int* columns, GLOBAL const Scalar* values, int first, int end,
                        int step, GLOBAL const Scalar* x, int absolute) {
  for (; first < end; first += loads_at_once * step) {
    Scalar products[loads_at_once];
    UNROLLED for (int k = 0; k < loads_at_once; ++k) {
      const int entry = min(first + k * step, end - 1);
      products[k] = values[entry] * x[columns[entry]];
    }
    UNROLLED for (int k = 0; k < loads_at_once; ++k) sum += first + k * step < end ? term(products[k], absolute) : 0;
  }
  return sum;
}

// The same for some mirrors, each times the element in its row. Both end near the diagonal, whose elements of x
// are the last to be known.
FUNCTION Scalar add_column(Scalar sum, GLOBAL const Mirror* mirrors, GLOBAL const Scalar* values, int first, int end,
                           int step, GLOBAL const Scalar* x, int absolute) {
  for (; first < end; end -= loads_at_once * step) {
    Scalar products[loads_at_once];
    UNROLLED for (int k = 0; k < loads_at_once; ++k) {
      const Mirror mirror = mirrors[max(first, end - 1 - k * step)];
      products[k] = values[mirror.entry] * x[mirror.row];
    }
    UNROLLED for (int k = 0; k < loads_at_once; ++k) sum += first + k * step < end ? term(products[k], absolute) : 0;
  }
  return sum;
}

// A constant on the CPU.
FUNCTION int lanes_per_row(WaveSweep sweep) { return lanes_per_column > 1 ? sweep.lanes_per_row : 1; }

// Where several lanes have each found a share of a row's solution.
FUNCTION void add_shares(GLOBAL Scalar* x, GLOBAL const int* order, RowRun rows, LOCAL const Scalar* shares,
                         int lanes) {
  SYNC();
  FOR_LANES (i, lanes > 1 ? rows.count : 0) {
    Scalar sum = 0;
    for (int share = 0; share < lanes; ++share) sum += shares[i * lanes + share];
    x[order[rows.first + i]] = sum;
  }
  SYNC();
}

// x = L^-1 x, or L^-T x. The division does not wait for the earlier rows.
KERNEL void sweep_waves(Group group, WaveSweep sweep, int transposed, int unknowns, GLOBAL const int* wave_starts,
                        GLOBAL const int* order, GLOBAL const int* starts, GLOBAL const int* columns,
                        GLOBAL const int* mirror_starts, GLOBAL const Mirror* mirrors, GLOBAL const Scalar* values,
                        GLOBAL Scalar* vectors) {
  SHARED Scalar shares[most_row_shares];
  GLOBAL Scalar* x = vectors + (Offset)(group_index(group) / sweep.groups) * unknowns;
  const int lanes = lanes_per_row(sweep);
  for (int step = 0; step < sweep.last_wave - sweep.first_wave; ++step) {
    const RowRun rows = share_of_wave(group_index(group), sweep, wave_starts,
                                      transposed ? sweep.last_wave - 1 - step : sweep.first_wave + step);
    FOR_LANES_2D (share, i, lanes, rows.count) {
      const int row = order[rows.first + i], diagonal = starts[row + 1] - 1;
      const Scalar scale = -1 / values[diagonal], own = share == 0 ? -x[row] : 0;
      const Scalar sum = transposed ? add_column(own, mirrors, values, mirror_starts[row],
                                                 mirror_starts[row + 1] - share, lanes, x, false)
                                    : add_row(own, columns, values, starts[row] + share, diagonal, lanes, x, false);
      if (lanes == 1) x[row] = sum * scale;
      if (lanes > 1) shares[i * lanes + share] = sum * scale;
    }
    add_shares(x, order, rows, shares, lanes);
  }
}
