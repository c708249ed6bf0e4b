// IC(0): L has the pattern of the lower triangle of A, and on that pattern L L^T = A + shift diag(A).

// The product of two runs of entries. It walks the shorter and searches the longer, so that one dense row does not make
// the work quadratic.
FUNCTION Scalar sparse_product(GLOBAL const int* columns, GLOBAL const Scalar* values, RowRun a, RowRun b) {
  const RowRun shorter = a.count < b.count ? a : b, longer = a.count < b.count ? b : a;
  Scalar sum = 0;
  for (int entry = shorter.first; entry < shorter.first + shorter.count; ++entry) {
    int match = longer.first;
    for (int count = longer.count; count > 1; count -= count / 2) {
      if (columns[match + count / 2] <= columns[entry]) match += count / 2;
    }
    if (columns[match] == columns[entry]) sum += values[entry] * values[match];
  }
  return sum;
}

// A pivot that is not positive lowers `failure` to its row.
KERNEL void factor_incompletely(Group group, WaveSweep sweep, Scalar shift, GLOBAL const int* wave_starts,
                                GLOBAL const int* starts, GLOBAL const int* columns, GLOBAL const Scalar* matrix,
                                GLOBAL Scalar* factor, GLOBAL int* failure) {
  for (int wave = sweep.first_wave; wave < sweep.last_wave; ++wave) {
    const RowRun rows = share_of_wave(group, sweep, wave_starts, wave);
    FOR_LANES (i, rows.count) {
      const int row = rows.first + i, first = starts[row], diagonal = starts[row + 1] - 1;
      Scalar pivot = matrix[diagonal] * (1 + shift);
      for (int entry = first; entry < diagonal; ++entry) {
        const int above = starts[columns[entry]], above_diagonal = starts[columns[entry] + 1] - 1;
        const RowRun done = {first, entry - first}, earlier = {above, above_diagonal - above};
        factor[entry] = (matrix[entry] - sparse_product(columns, factor, done, earlier)) / factor[above_diagonal];
        pivot -= factor[entry] * factor[entry];
      }
      factor[diagonal] = pivot > 0 ? sqrt(pivot) : 1;
      if (!(pivot > 0)) atomic_min(failure, row);
    }
    SYNC();
  }
}
