// What the host shares with the kernels that work by waves. Read by both C++ and OpenCL C.
#pragma once

// Which of two unknowns is eliminated first: that of the lower colour, and else the first in the direction.
typedef struct {
  int direction;  // 1 for a lower triangle, -1 for an upper one
  int colours;    // with a single one, the array of the unknowns' colours is never read
} Precedence;

// What an entry of the caller's pattern is to the triangle.
enum { outside_triangle, within_triangle, on_diagonal };

// A role takes two bits. Those of a row whose entries begin at `first` have bytes of their own, from this one on.
FUNCTION int first_role_byte(int row, int first) { return first / 4 + row; }
FUNCTION int role_in_row(GLOBAL const uchar* roles, int index) { return roles[index / 4] >> index % 4 * 2 & 3; }

// Either one wide wave, which several groups share, or a chain of thin ones, which one group takes in turn.
typedef struct {
  int first_wave, last_wave;
  int groups, rows_per_group;  // for each right-hand side
  int lanes_per_row;           // more than one only on OpenCL, and then for up to `most_row_shares` in a group
} WaveSweep;

typedef struct {
  int first, count;
} RowRun;

FUNCTION RowRun share_of_wave(int group, WaveSweep sweep, GLOBAL const int* wave_starts, int wave) {
  const int first = wave_starts[wave] + group % sweep.groups * sweep.rows_per_group;
  const int left = wave_starts[wave + 1] - first;
  const RowRun run = {first, left < sweep.rows_per_group ? left : sweep.rows_per_group};
  return run;
}

enum { most_row_shares = 512 };
enum { longest_chain = 8192 };  // waves in one launch, to stay far from a driver's watchdog

// The latest wave that has been found, and where it begins in the order.
typedef struct {
  int wave, first;
} Frontier;

// An entry of a triangle, as its column sees it.
typedef struct {
  int row, entry;
} Mirror;

// Each group of a prefix sum takes a square of items.
enum { scan_side = 64, scan_area = scan_side * scan_side };
