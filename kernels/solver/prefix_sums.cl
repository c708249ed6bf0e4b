// Replaces each of `count` values by the sum of those before it, in two launches.

// The sum of each line of a square. Ends with a SYNC.
FUNCTION void sum_lines(LOCAL int* square, LOCAL int* sums, int count, GLOBAL const int* values, int first) {
  FOR_LANES_2D (x, y, scan_side, scan_side) {
    const int item = first + y * scan_side + x;
    square[y * (scan_side + 1) + x] =
        item < count ? values[item] : 0;  // padded, so that lines start in different banks
  }
  SYNC();
  FOR_LANES (y, scan_side) {
    int sum = 0;
    for (int x = 0; x < scan_side; ++x) sum += square[y * (scan_side + 1) + x];
    sums[y] = sum;
  }
  SYNC();
}

FUNCTION int sum_of_first(LOCAL const int* sums, int count) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += sums[i];
  return sum;
}

KERNEL void sum_squares(Group group, int count, GLOBAL const int* values, GLOBAL int* totals) {
  SHARED int square[scan_area + scan_side], sums[scan_side];
  sum_lines(square, sums, count, values, group_index(group) * scan_area);
  FOR_LANES (lane, 1) totals[group_index(group)] = sum_of_first(sums, scan_side);
}

KERNEL void scan_squares(Group group, int count, GLOBAL const int* totals, GLOBAL int* values) {
  SHARED int square[scan_area + scan_side], sums[scan_side], earlier[scan_side];
  const int first = group_index(group) * scan_area;
  FOR_LANES (share, scan_side) {
    int sum = 0;
    for (int other = share; other < group_index(group); other += scan_side) sum += totals[other];
    earlier[share] = sum;
  }
  sum_lines(square, sums, count, values, first);
  FOR_LANES (y, scan_side) {
    int sum = sum_of_first(earlier, scan_side) + sum_of_first(sums, y);
    for (int x = 0; x < scan_side; ++x) {
      const int own = square[y * (scan_side + 1) + x];
      square[y * (scan_side + 1) + x] = sum;
      sum += own;
    }
  }
  SYNC();
  FOR_LANES_2D (x, y, scan_side, scan_side) {
    if (first + y * scan_side + x < count) values[first + y * scan_side + x] = square[y * (scan_side + 1) + x];
  }
}
