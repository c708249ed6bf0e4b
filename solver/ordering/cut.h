#pragma once

#include <array>
#include <optional>
#include <span>

#include "solver/ordering/dissection.h"

namespace unclip::solver {

/// Cuts run across x, y, x + y or x - y. On a grid, a diagonal cut takes 0.7 times the nodes for its length.
inline constexpr int cut_directions = 4;
using Projections = std::array<int, cut_directions>;

inline Projections project(Point point) { return {point.x, point.y, point.x + point.y, point.x - point.y}; }

/// An unknown, with all that a cut needs to know of its neighbours.
struct Vertex {
  Projections at;
  Projections reach;  ///< the furthest that it or a neighbour lies in each direction
  int unknown;
};

/// A straight line. Its separator is the vertices before it that reach across it.
struct Cut {
  enum Side { before, after, separator };

  int direction, position;
  std::array<int, 3> sizes;  ///< of each side

  Side side(const Vertex& vertex) const {
    if (vertex.at[direction] >= position) return after;
    return vertex.reach[direction] >= position ? separator : before;
  }
};

/// The cut with the thinnest separator for its balance, or nothing when no line leaves vertices on both sides.
std::optional<Cut> best_cut(std::span<const Vertex> vertices);

}  // namespace unclip::solver
