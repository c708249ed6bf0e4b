// The normal equations of a field, whose energy nodes.h gives. Unknown c of node i is i components + c. The row of u
// holds the nodes that are present in its stencil, that of v those within one step, and each holds the other.

// Each node has the same room for the entries that it gives to the fronts.
enum { entries_of_u = 14, entries_of_v = 6 };

typedef struct {
  int neighbours[sides];
  Real of_u[25];  // for the 5 x 5 places around the node
  Real own_v;
} Equations;

// Where an unknown is eliminated.
typedef struct {
  int position, front;
} Seat;

FUNCTION Real link_tension(GLOBAL const FieldTerms* terms, int node, int side, int neighbour) {
  return (Real)terms[node].links[side] * ((Real)terms[node].tension + terms[neighbour].tension) / 2;
}

// Adds `factor` times the row of the Laplacian at `centre` of a 5 x 5 stencil.
FUNCTION void add_laplacian(Real* stencil, int centre, GLOBAL const FieldTerms* node, Real factor) {
  UNROLLED for (int side = 0; side < sides; ++side) {
    stencil[centre] += factor * node->links[side];
    stencil[centre + 5 * side_y(side) + side_x(side)] -= factor * node->links[side];
  }
}

FUNCTION Equations equations_of(Grid grid, GLOBAL const NodeWord* words, Node at, int i,
                                GLOBAL const FieldTerms* terms) {
  GLOBAL const FieldTerms* node = terms + i;
  Equations equations = {{0}, {0}, 0};
  Real links = 0;
  UNROLLED for (int side = 0; side < sides; ++side) {
    const int place = 12 + 5 * side_y(side) + side_x(side);
    const int neighbour = equations.neighbours[side] = neighbour_of(grid, words, at, side);
    if (neighbour < 0) continue;
    add_laplacian(equations.of_u, place, terms + neighbour, -(Real)terms[neighbour].bending * node->links[side]);
    equations.of_u[12] += link_tension(terms, i, side, neighbour);
    equations.of_u[place] -= link_tension(terms, i, side, neighbour);
    links += node->links[side];
  }
  add_laplacian(equations.of_u, 12, node, node->bending * links);
  equations.of_u[12] += node->evidence.first;
  equations.own_v = node->evidence.second + tint_stiffness * links;
  return equations;
}

// The node at one of the 5 x 5 places, or -1 if the stencil has none there.
FUNCTION int node_in_stencil(Grid grid, GLOBAL const NodeWord* words, Node at, const int* neighbours, int place) {
  const int dx = place % 5 - 2, dy = place / 5 - 2;
  return is_in_stencil(neighbours, dx, dy) ? node_at(grid, words, at.x + dx, at.y + dy) : -1;
}

// The values of a pattern by rows, whose `starts` these are.
KERNEL void assemble_matrix(Group group, Grid grid, GLOBAL const NodeWord* words, GLOBAL const Node* nodes,
                            int components, GLOBAL const FieldTerms* terms, GLOBAL const int* starts,
                            GLOBAL Real* values) {
  FOR_ITEMS (i, group, grid.count) {
    GLOBAL const FieldTerms* node = terms + i;
    const Equations equations = equations_of(grid, words, nodes[i], i, terms);
    int entry = starts[i * components];
    UNROLLED for (int place = 0; place < 25; ++place) {
      if (node_in_stencil(grid, words, nodes[i], equations.neighbours, place) < 0) continue;
      values[entry++] = equations.of_u[place];
      if (place == 12 && components == 2) values[entry++] = node->evidence.mixed;
    }
    UNROLLED for (int side = 0; side < sides; ++side) {
      if (components == 2 && side == east) {
        values[entry++] = node->evidence.mixed;
        values[entry++] = equations.own_v;
      }
      if (components == 2 && equations.neighbours[side] >= 0)
        values[entry++] = -(Real)tint_stiffness * node->links[side];
    }
  }
}

// One group takes a front.
KERNEL void seat_unknowns(Group group, GLOBAL const Front* fronts, GLOBAL const int* order, GLOBAL Seat* seats) {
  const Front front = fronts[group_index(group)];
  FOR_LANES (pivot, front.pivots) {
    const Seat seat = {front.first_pivot + pivot, group_index(group)};
    seats[order[seat.position]] = seat;
  }
}

// The row, in the front of the pivot at `own`, of the unknown at `position`; -1 when that comes before the pivot.
FUNCTION int row_in_front(Front front, GLOBAL const int* rows, int own, int position) {
  if (position < front.first_pivot + front.pivots) return position < own ? -1 : position - front.first_pivot;
  int row = front.pivots;
  for (int count = front.rows - front.pivots; count > 1; count -= count / 2)
    row += rows[front.first_row + row + count / 2] <= position ? count / 2 : 0;
  return row;
}

// The values, and with them an EntryMap for a plan that was made from the mask.
KERNEL void assemble_for_fronts(Group group, Grid grid, GLOBAL const NodeWord* words, GLOBAL const Node* nodes,
                                int components, GLOBAL const FieldTerms* terms, GLOBAL const Front* fronts,
                                GLOBAL const int* rows, GLOBAL const Seat* seats, GLOBAL int* entry_starts,
                                GLOBAL int* entry_rows, GLOBAL Real* values) {
  FOR_ITEMS (i, group, grid.count) {
    const Equations equations = equations_of(grid, words, nodes[i], i, terms);
    const Seat u = seats[i * components], v = seats[i * components + components - 1];
    const Front front = fronts[u.front];
    int entry = i * (entries_of_u + (components - 1) * entries_of_v);
    if (i == 0) entry_starts[0] = 0;
    UNROLLED for (int place = 0; place < 25; ++place) {
      if (!is_within_reach(place % 5 - 2, place / 5 - 2)) continue;
      const int other = node_in_stencil(grid, words, nodes[i], equations.neighbours, place);
      entry_rows[entry] = row_in_front(front, rows, u.position, other < 0 ? -1 : seats[other * components].position);
      values[entry++] = equations.of_u[place];
    }
    entry_rows[entry] = row_in_front(front, rows, u.position, components == 2 ? v.position : -1);
    values[entry++] = terms[i].evidence.mixed;
    entry_starts[i * components + 1] = entry;
    if (components == 1) continue;

    const Front front_of_v = fronts[v.front];
    UNROLLED for (int side = 0; side < sides; ++side) {
      const int other = equations.neighbours[side];
      entry_rows[entry] = row_in_front(front_of_v, rows, v.position, other < 0 ? -1 : seats[2 * other + 1].position);
      values[entry++] = -(Real)tint_stiffness * terms[i].links[side];
    }
    entry_rows[entry] = row_in_front(front_of_v, rows, v.position, u.position);
    values[entry++] = terms[i].evidence.mixed;
    entry_rows[entry] = v.position - front_of_v.first_pivot;
    values[entry++] = equations.own_v;
    entry_starts[2 * i + 2] = entry;
  }
}

KERNEL void widen(Group group, int count, GLOBAL const float* narrow, GLOBAL Real* wide) {
  FOR_ITEMS (i, group, count) wide[i] = narrow[i];
}

KERNEL void round_to_float(Group group, int count, GLOBAL const Real* wide, GLOBAL float* narrow) {
  FOR_ITEMS (i, group, count) narrow[i] = (float)wide[i];
}
