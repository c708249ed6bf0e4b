// From a square pattern to the arrays of wave_triangle.h. Atomic counters hand out places in an order that varies from
// run to run. Each list of mirrors is therefore sorted, and no result depends on the order within a wave.

enum { longest_list_for_a_lane = 64 };

FUNCTION bool precedes(Precedence precedence, GLOBAL const uchar* colours, int one, int other) {
  const int by_colour = precedence.colours > 1 ? colours[one] - colours[other] : 0;
  return by_colour != 0 ? by_colour < 0 : precedence.direction * (one - other) < 0;
}

// Counts the entries of each row and the mirrors of each column. A malformed row sets `is_malformed`.
KERNEL void count_entries(Group group, int unknowns, int entries, GLOBAL const int* pattern_starts,
                          GLOBAL const int* indices, Precedence precedence, GLOBAL const uchar* colours,
                          GLOBAL uchar* roles, GLOBAL int* lengths, GLOBAL int* mirror_lengths,
                          GLOBAL int* is_malformed) {
  FOR_ITEMS (row, group, unknowns) {
    const int first = pattern_starts[row], end = pattern_starts[row + 1];
    bool is_valid = 0 <= first && first <= end && end <= entries && (row > 0 || first == 0) &&
                    (row + 1 < unknowns || end == entries);
    int length = 1, packed = 0;
    for (int entry = first, last_column = -1; is_valid && entry < end; last_column = indices[entry++]) {
      const int column = indices[entry];
      is_valid = last_column < column && column < unknowns;
      const bool is_within = is_valid && precedes(precedence, colours, column, row);
      const int role = is_within ? within_triangle : column == row ? on_diagonal : outside_triangle, i = entry - first;
      packed = (i % 4 == 0 ? 0 : packed) | role << i % 4 * 2;
      roles[first_role_byte(row, first) + i / 4] = (uchar)packed;
      if (is_within) atomic_add(mirror_lengths + column, 1);
      length += is_within;
    }
    lengths[row] = is_valid ? length : 0;
    if (!is_valid) atomic_add(is_malformed, 1);
  }
}

// Also finds the first wave, and how many rows each other row waits for. `listed` and `wave_sizes` begin as zeros.
KERNEL void list_entries(Group group, int unknowns, GLOBAL const int* pattern_starts, GLOBAL const int* indices,
                         GLOBAL const uchar* roles, GLOBAL const int* starts, GLOBAL const int* mirror_starts,
                         GLOBAL int* columns, GLOBAL Mirror* mirrors, GLOBAL int* listed, GLOBAL int* awaited,
                         GLOBAL int* order, GLOBAL int* wave_sizes) {
  FOR_ITEMS (row, group, unknowns) {
    Mirror mirror = {row, starts[row]};
    for (int first = pattern_starts[row], entry = first, end = pattern_starts[row + 1]; entry < end; ++entry) {
      if (role_in_row(roles + first_role_byte(row, first), entry - first) != within_triangle) continue;
      const int column = columns[mirror.entry] = indices[entry];
      mirrors[mirror_starts[column] + atomic_add(listed + column, 1)] = mirror;
      ++mirror.entry;
    }
    columns[mirror.entry] = row;
    awaited[row] = mirror.entry - starts[row];
    if (mirror.entry == starts[row]) order[atomic_add(wave_sizes, 1)] = row;
  }
}

// Counts the entries of a valid pattern that have no mirror image.
KERNEL void find_asymmetry(Group group, int unknowns, GLOBAL const int* starts, GLOBAL const int* indices,
                           GLOBAL int* unmatched) {
  FOR_ITEMS (row, group, unknowns) {
    for (int entry = starts[row]; entry < starts[row + 1]; ++entry) {
      int match = starts[indices[entry]], count = starts[indices[entry] + 1] - match;
      for (; count > 1; count -= count / 2) match += indices[match + count / 2] <= row ? count / 2 : 0;
      if (count == 0 || indices[match] != row) atomic_add(unmatched, 1);
    }
  }
}

// One comparison of a bitonic network, in the stage with this `gap` of the merge of runs of length `run`.
FUNCTION void order_pair(GLOBAL Mirror* list, int count, int run, int gap, int low) {
  const int high = gap == run ? low ^ (2 * run - 1) : low ^ gap;
  if (low >= high || high >= count) return;
  const Mirror one = list[low], other = list[high];
  if (one.row < other.row) return;
  list[low] = other;
  list[high] = one;
}

// A lane sorts a short list. The whole group takes each long one, which a lane would need seconds for.
KERNEL void sort_mirrors(Group group, int unknowns, GLOBAL const int* mirror_starts, GLOBAL Mirror* mirrors) {
  SHARED int long_ones[256], found[1];
  FOR_LANES (lane, 1) found[0] = 0;
  SYNC();
  FOR_ITEMS (column, group, unknowns) {
    GLOBAL Mirror* list = mirrors + mirror_starts[column];
    const int count = mirror_starts[column + 1] - mirror_starts[column];
    if (count > longest_list_for_a_lane) long_ones[atomic_add(found, 1)] = column;
    for (int sorted = 1; sorted < (count > longest_list_for_a_lane ? 0 : count); ++sorted) {
      const Mirror next = list[sorted];
      int place = sorted;
      for (; place > 0 && list[place - 1].row > next.row; --place) list[place] = list[place - 1];
      if (place < sorted) list[place] = next;
    }
  }
  SYNC();
  for (int i = 0; i < found[0]; ++i) {
    const int first = mirror_starts[long_ones[i]], count = mirror_starts[long_ones[i] + 1] - first;
    for (int run = 1; run < count; run *= 2) {
      for (int gap = run; gap > 0; gap /= 2) {
        FOR_LANES (low, count) order_pair(mirrors + first, count, run, gap, low);
        SYNC();
      }
    }
  }
}

// Tells every `step`th of these mirrors' rows that one fewer is awaited. Those that await none join the next wave.
FUNCTION void release_rows(GLOBAL const Mirror* mirrors, int first, int end, int step, GLOBAL int* awaited,
                           GLOBAL int* next_wave, GLOBAL int* next_size) {
  for (; first < end; first += loads_at_once * step) {
    int rows[loads_at_once], before[loads_at_once], released = 0;
    UNROLLED for (int k = 0; k < loads_at_once; ++k) {
      rows[k] = first + k * step < end ? mirrors[first + k * step].row : -1;
    }
    UNROLLED for (int k = 0; k < loads_at_once; ++k) before[k] = rows[k] >= 0 ? atomic_add(awaited + rows[k], -1) : 0;
    // NOLINTNEXTLINE(modernize-loop-convert): OpenCL C has no other loop
    UNROLLED for (int k = 0; k < loads_at_once; ++k) released += before[k] == 1;
    int place = released > 0 ? atomic_add(next_size, released) : 0;
    UNROLLED for (int k = 0; k < loads_at_once; ++k) {
      if (before[k] == 1) next_wave[place++] = rows[k];
    }
  }
}

// Kahn's algorithm. The groups share one wave of more than `thin` rows, or the first goes through a chain of thinner
// ones. Each launch reads one of the two frontiers, as `turn` says, and writes the other.
KERNEL void find_waves(Group group, int groups, int thin, int lanes_per_row, int turn, GLOBAL Frontier* frontiers,
                       GLOBAL const int* mirror_starts, GLOBAL const Mirror* mirrors, GLOBAL int* awaited,
                       GLOBAL int* order, GLOBAL int* wave_sizes) {
  Frontier at = frontiers[turn % 2];
  int size = wave_sizes[at.wave];
  const bool is_wide = size > thin;
  const int own = group_index(group), for_each_group = is_wide ? (size + groups - 1) / groups : thin;
  for (int step = 0; step < longest_chain && own * for_each_group < size; ++step) {
    FOR_LANES_2D (share, i, lanes_per_row, min(for_each_group, size - own * for_each_group)) {
      const int row = order[at.first + own * for_each_group + i];
      release_rows(mirrors, mirror_starts[row] + share, mirror_starts[row + 1], lanes_per_row, awaited,
                   order + at.first + size, wave_sizes + at.wave + 1);
    }
    SYNC();
    at.first += size;
    ++at.wave;
    size = is_wide ? 0 : wave_sizes[at.wave];
    if (size > thin) size = 0;
  }
  FOR_LANES (lane, own == 0 ? 1 : 0) frontiers[(turn + 1) % 2] = at;
}

// Deals the waves out to `count` colours in rotation. A row whose earlier neighbours hold that colour takes the first
// that they do not, or else the last of 32.
KERNEL void colour_waves(Group group, WaveSweep sweep, int count, GLOBAL const int* wave_starts,
                         GLOBAL const int* order, GLOBAL const int* starts, GLOBAL const int* columns,
                         GLOBAL uchar* colours) {
  for (int wave = sweep.first_wave; wave < sweep.last_wave; ++wave) {
    const RowRun rows = share_of_wave(group_index(group), sweep, wave_starts, wave);
    FOR_LANES (i, rows.count) {
      const int row = order[rows.first + i];
      uint held = 0;
      for (int entry = starts[row]; entry < starts[row + 1] - 1; ++entry) held |= 1U << colours[columns[entry]];
      const int first_free = min((int)popcount(held & ~(held + 1)), 31);
      colours[row] = (uchar)(held >> wave % count & 1 ? first_free : wave % count);
    }
    SYNC();
  }
}
