// A sparse grid of nodes, and the terms of a field on it. Read by both C++ and OpenCL C.
#pragma once

// Node (x, y) stands for the square of photosites from (x, y) times the pitch.
typedef struct {
  int x, y;
} Node;

typedef struct {
  int columns, rows, words_per_row;
  int count;  // of the nodes that are present; they are numbered by rows
} Grid;

// Which of 32 places in a row hold a node, and the number of the first that does.
typedef struct {
  uint present;
  int first;
} NodeWord;

// -1 where there is none.
FUNCTION int node_at(Grid grid, GLOBAL const NodeWord* words, int x, int y) {
  if ((uint)x >= (uint)grid.columns || (uint)y >= (uint)grid.rows) return -1;
  const NodeWord word = words[y * grid.words_per_row + (x >> 5)];
  const uint bit = 1U << (x & 31);
  return word.present & bit ? word.first + (int)popcount(word.present & (bit - 1)) : -1;
}

// The 32 places of a row from `x` on, which may lie up to 32 to the left of the grid. No row outside it has a node.
FUNCTION NodeWord nodes_from(Grid grid, GLOBAL const NodeWord* words, int x, int y) {
  NodeWord result = {0, 0};
  if ((uint)y >= (uint)grid.rows) return result;
  GLOBAL const NodeWord* row = words + y * grid.words_per_row;
  const int word = (x + 32) / 32 - 1, shift = (x + 32) % 32;
  const uint low = word >= 0 ? row[word].present : 0, high = word + 1 < grid.words_per_row ? row[word + 1].present : 0;
  result.present = low >> shift | high << 1 << (31 - shift);
  result.first = row[max(word, 0)].first + (int)popcount(low & ((1U << shift) - 1));
  return result;
}

enum { north, west, east, south, sides };
FUNCTION int side_x(int side) { return (side == east) - (side == west); }
FUNCTION int side_y(int side) { return (side == south) - (side == north); }

FUNCTION int neighbour_of(Grid grid, GLOBAL const NodeWord* words, Node node, int side) {
  return node_at(grid, words, node.x + side_x(side), node.y + side_y(side));
}

FUNCTION bool is_within_reach(int dx, int dy) { return dx * dx + dy * dy <= 4; }

// Whether the stencil of a node with these neighbours takes in the place (dx, dy) from it, if a node is there: one
// within two steps, to which a way leads through a neighbour. So no entry joins two regions.
FUNCTION bool is_in_stencil(const int* neighbours, int dx, int dy) {
  const bool by_row = dx != 0 && neighbours[dx < 0 ? west : east] >= 0,
             by_column = dy != 0 && neighbours[dy < 0 ? north : south] >= 0;
  return is_within_reach(dx, dy) && (by_row || by_column || (dx == 0 && dy == 0));
}

// Layer k of a stack is a grid 2^k times as coarse as `fine`. The layers lie one below the other in a single grid, too
// far apart for a stencil to join them, so that they make one system.
enum { layer_count = 4, layer_gap = 3 };

FUNCTION int layer_top(Grid fine, int layer) {
  int top = 0;
  for (int above = 0; above < layer; ++above) top += (fine.rows >> above) + layer_gap;
  return top;
}

FUNCTION bool is_on_layer(float blend, int layer) { return blend > (float)(layer - 1) && blend < (float)(layer + 1); }

// The quadratic z^T [first, mixed; mixed, second] z - 2 z^T [first_load; second_load] of a node's components z.
typedef struct {
  float first, mixed, second;
  float first_load, second_load;
} Evidence;

FUNCTION Evidence combined(Evidence one, Evidence other) {
  const Evidence sum = {one.first + other.first, one.mixed + other.mixed, one.second + other.second,
                        one.first_load + other.first_load, one.second_load + other.second_load};
  return sum;
}

// A field has one component, u, or two, u and v. With the Laplacian (L u)_i = sum of link (u_i - u_j) over the sides of
// node i, it minimises
//   sum over nodes of  evidence + bending (L u)^2,  plus
//   sum over links of  link (mean tension (u_i - u_j)^2 + tint_stiffness (v_i - v_j)^2).
typedef struct {
  float links[sides];  // the same from both ends, and 0 where there is no neighbour
  float bending, tension;
  Evidence evidence;
} FieldTerms;

// What the photosites of a chroma node say about its colour.
typedef struct {
  Evidence evidence;
  float brightness;              // the mean logarithm of the readings
  float read_warmth, read_tint;  // the mean colour of the readings, clipped or not
  float paired;                  // the share of photosites with valid red and blue
  float whole;                   // the share of photosites with three valid channels
  float light;                   // that share times their mean fullness, from 0 to 1
  float warmth, tint;            // `light` times their colour
  float core;                    // 1 where every photosite is clipped, and soon 0 elsewhere
} ColourSample;

// What the photosites of a dome node say about its brightness.
typedef struct {
  float brightness;  // the mean over those that are not clipped
  float known;       // their share
  float saturated;   // the least brightness that clips all three channels in this hue
} BrightnessSample;
