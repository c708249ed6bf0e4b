// The normal equations of a field, whose energy nodes.h gives. Unknown c of node i is i components + c, and its row
// holds the nodes that are present in its stencil (for u) or within one step (for v), in order.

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

KERNEL void assemble_matrix(Group group, Grid grid, GLOBAL const NodeWord* words, GLOBAL const Node* nodes,
                            int components, GLOBAL const FieldTerms* terms, GLOBAL const int* starts,
                            GLOBAL Real* values) {
  FOR_ITEMS (i, group, grid.count) {
    GLOBAL const FieldTerms* node = terms + i;
    Real stencil[25] = {0}, links = 0;
    int neighbours[sides];
    UNROLLED for (int side = 0; side < sides; ++side) {
      const int place = 12 + 5 * side_y(side) + side_x(side);
      const int neighbour = neighbours[side] = neighbour_of(grid, words, nodes[i], side);
      if (neighbour < 0) continue;
      add_laplacian(stencil, place, terms + neighbour, -(Real)terms[neighbour].bending * node->links[side]);
      stencil[12] += link_tension(terms, i, side, neighbour);
      stencil[place] -= link_tension(terms, i, side, neighbour);
      links += node->links[side];
    }
    add_laplacian(stencil, 12, node, node->bending * links);
    stencil[12] += node->evidence.first;

    int entry = starts[i * components];
    UNROLLED for (int place = 0; place < 25; ++place) {
      const int dx = place % 5 - 2, dy = place / 5 - 2;
      if (!is_in_stencil(neighbours, dx, dy) || node_at(grid, words, nodes[i].x + dx, nodes[i].y + dy) < 0) continue;
      values[entry++] = stencil[place];
      if (place == 12 && components == 2) values[entry++] = node->evidence.mixed;
    }
    UNROLLED for (int side = 0; side < sides; ++side) {
      if (components == 2 && side == east) {
        values[entry++] = node->evidence.mixed;
        values[entry++] = node->evidence.second + tint_stiffness * links;
      }
      if (components == 2 && neighbours[side] >= 0) values[entry++] = -(Real)tint_stiffness * node->links[side];
    }
  }
}

KERNEL void widen(Group group, int count, GLOBAL const float* narrow, GLOBAL Real* wide) {
  FOR_ITEMS (i, group, count) wide[i] = narrow[i];
}

KERNEL void round_to_float(Group group, int count, GLOBAL const Real* wide, GLOBAL float* narrow) {
  FOR_ITEMS (i, group, count) narrow[i] = (float)wide[i];
}
