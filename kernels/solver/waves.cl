// A lower triangle L whose rows are sorted into waves, each of which reads only earlier ones. wave_plan.h describes
// its arrays.

typedef struct {
  int first, count;
} RowRun;

FUNCTION RowRun share_of_wave(Group group, WaveSweep sweep, GLOBAL const int* wave_starts, int wave) {
  const int first = wave_starts[wave] + group_index(group) % sweep.groups * sweep.rows_per_group;
  const RowRun run = {first, min(sweep.rows_per_group, wave_starts[wave + 1] - first)};
  return run;
}

// target[i] = source[map[i]] in each of several columns, or `absent` where the map holds -1.
KERNEL void gather(Group group, int length, int columns, GLOBAL const int* map, GLOBAL const Scalar* source,
                   Offset first, Scalar absent, GLOBAL Scalar* target) {
  for (Offset column = 0; column < columns; ++column) {
    FOR_ITEMS (i, group, length) {
      target[column * length + i] = map[i] < 0 ? absent : source[first + column * length + map[i]];
    }
  }
}

KERNEL void scatter(Group group, int length, int columns, GLOBAL const int* map, GLOBAL const Scalar* source,
                    GLOBAL Scalar* target, Offset first) {
  for (Offset column = 0; column < columns; ++column) {
    FOR_ITEMS (i, group, length) target[first + column * length + map[i]] = source[column * length + i];
  }
}

// Lowers the three `flaws` to the first row, in the caller's numbering, that has a value that is not finite, a zero
// diagonal, and a negative one.
KERNEL void find_flaws(Group group, int unknowns, GLOBAL const int* order, GLOBAL const int* starts,
                       GLOBAL const Scalar* values, GLOBAL int* flaws) {
  FOR_ITEMS (row, group, unknowns) {
    const int diagonal = starts[row + 1] - 1;
    for (int entry = starts[row]; entry <= diagonal; ++entry) {
      const Scalar zero_if_finite = 0 * values[entry];
      if (zero_if_finite != 0) atomic_min(flaws, order[row]);
    }
    if (values[diagonal] <= 0) atomic_min(flaws + (values[diagonal] == 0 ? 1 : 2), order[row]);
  }
}

// x = L^-1 x
KERNEL void sweep_forward(Group group, WaveSweep sweep, int unknowns, GLOBAL const int* wave_starts,
                          GLOBAL const int* starts, GLOBAL const int* columns, GLOBAL const Scalar* values,
                          GLOBAL Scalar* vectors) {
  GLOBAL Scalar* x = vectors + (Offset)(group_index(group) / sweep.groups) * unknowns;
  for (int wave = sweep.first_wave; wave < sweep.last_wave; ++wave) {
    const RowRun rows = share_of_wave(group, sweep, wave_starts, wave);
    FOR_LANES (i, rows.count) {
      const int row = rows.first + i, diagonal = starts[row + 1] - 1;
      Scalar sum = x[row];
      for (int entry = starts[row]; entry < diagonal; ++entry) sum -= values[entry] * x[columns[entry]];
      x[row] = sum / values[diagonal];
    }
    SYNC();
  }
}

// x = L^-T x
KERNEL void sweep_backward(Group group, WaveSweep sweep, int unknowns, GLOBAL const int* wave_starts,
                           GLOBAL const int* starts, GLOBAL const int* mirror_starts, GLOBAL const Mirror* mirrors,
                           GLOBAL const Scalar* values, GLOBAL Scalar* vectors) {
  GLOBAL Scalar* x = vectors + (Offset)(group_index(group) / sweep.groups) * unknowns;
  for (int wave = sweep.last_wave - 1; wave >= sweep.first_wave; --wave) {
    const RowRun rows = share_of_wave(group, sweep, wave_starts, wave);
    FOR_LANES (i, rows.count) {
      const int row = rows.first + i, end = mirror_starts[row + 1];
      Scalar sum = x[row];
      for (int at = mirror_starts[row]; at < end; ++at) sum -= values[mirrors[at].entry] * x[mirrors[at].row];
      x[row] = sum / values[starts[row + 1] - 1];
    }
    SYNC();
  }
}
