// What the host and the kernels share about finishing a picture. Light is scene-linear, with middle grey at 0.18 once
// it has its gain. A level is in stops over `pull_knee`.
#pragma once

CONSTANT float contrast = 1.5F;      // the power that the curve follows in the shadows
CONSTANT float curve_half = 0.495F;  // the light that it shows as half of white; middle grey then stays as it is
CONSTANT float plain_knee = 0.35F;   // the light up to which the plain curve is straight
CONSTANT float hdr_knee = 0.31F;     // the light from which the curve falls behind, and an HDR screen need not
CONSTANT float gamut_knee = 0.9F;    // the saturation from which colours are compressed
CONSTANT float vivid_room = 0.6F;    // of the way to white, that a channel may take to keep its colour vivid

CONSTANT float pull_knee = 0.35F;      // the luminance from which highlights are pulled down
CONSTANT float lowest_level = -1;      // so that the shadows' edges do not count
CONSTANT float texture_stops = 0.35F;  // changes far smaller than this are texture, and far greater ones are edges

// The filter sees the picture at the points of a lattice. A cell is a square of points, and a window one of cells.
enum { most_points_across = 1024, cell_points = 8, window_reach = 3 };
enum { most_cells_across = most_points_across / cell_points };

// A gain map holds log2((hdr + gain_offset) / (sdr + gain_offset)), in codes from 0 to 255.
CONSTANT float gain_offset = 1.0F / 64, least_gain_stops = -2.5F, codes_per_stop = 32;

typedef struct {
  float gain;
  float pull_slope;  // stops of pull for each level
  float most_pull;   // stops
  float white;       // the light that is shown as white, after the pull
  int is_plain;
} Tone;

typedef struct {
  float red, green, blue;
} Colour;

typedef struct {
  Colour luminance;  // of each primary
  float gamma;       // 0 for the curve of sRGB
} Screen;

typedef struct {
  int columns, rows;
  int side;  // in pixels
} Cells;

typedef struct {
  float first, second;
} Pair;
