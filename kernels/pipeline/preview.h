// What a downscaled preview is made of. Read by both C++ and OpenCL C.
#pragma once

// The sums over a square of photosites within a tile. Arrays of three are for red, green and blue.
typedef struct {
  float light[3];      // that is rebuilt at the clipped ones, balanced, with the default look
  float warmth, tint;  // at the clipped ones
  ushort clipped[3], all[3];
} PreviewCell;

// Pixel (x, y) of a preview covers the photosites from (x, y) times the scale up to (x + 1, y + 1) times it.
typedef struct {
  float scale;
  int cell_side;     // a power of two, up to a tile's
  int tile_columns;  // of the frame
  int has_rolloff, is_full_colour;
} Reduction;
