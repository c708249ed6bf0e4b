// What the host tells the kernels about a launch over waves. Read by both C++ and OpenCL C.
#pragma once

// Either one wide wave, which several groups share, or a chain of thin ones, which one group takes in turn.
typedef struct {
  int first_wave, last_wave;
  int groups, rows_per_group;  // for each right-hand side
} WaveSweep;

// An entry of a lower triangle, as its column sees it.
typedef struct {
  int row, entry;
} Mirror;
