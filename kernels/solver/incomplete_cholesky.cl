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

// When its wave comes, a row is complete but for its diagonal. It then gives its column, whose entries do not depend on
// one another. A pivot that is not positive lowers `failure` to its row.
KERNEL void factor_incompletely(Group group, WaveSweep sweep, Scalar shift, GLOBAL const int* wave_starts,
                                GLOBAL const int* order, GLOBAL const int* starts, GLOBAL const int* columns,
                                GLOBAL const int* mirror_starts, GLOBAL const Mirror* mirrors,
                                GLOBAL const Scalar* matrix, GLOBAL Scalar* factor, GLOBAL int* failure) {
  const int lanes = lanes_per_row(sweep) * loads_at_once;
  for (int wave = sweep.first_wave; wave < sweep.last_wave; ++wave) {
    const RowRun rows = share_of_wave(group_index(group), sweep, wave_starts, wave);
    FOR_LANES_2D (share, i, lanes, rows.count) {
      const int row = order[rows.first + i], diagonal = starts[row + 1] - 1;
      const RowRun own = {starts[row], diagonal - starts[row]};
      Scalar pivot = matrix[diagonal] * (1 + shift);
      for (int entry = own.first; entry < diagonal; ++entry) pivot -= factor[entry] * factor[entry];
      const Scalar root = pivot > 0 ? sqrt(pivot) : 1;
      if (share == 0) factor[diagonal] = root;
      if (share == 0 && !(pivot > 0)) atomic_min(failure, row);
      for (int at = mirror_starts[row] + share; at < mirror_starts[row + 1]; at += lanes) {
        const Mirror below = mirrors[at];
        const RowRun other = {starts[below.row], starts[below.row + 1] - 1 - starts[below.row]};
        factor[below.entry] = (matrix[below.entry] - sparse_product(columns, factor, own, other)) / root;
      }
    }
    SYNC();
  }
}
