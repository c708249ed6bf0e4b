// Where each node lies. An item is a word of the mask.
KERNEL void list_nodes(Group group, Grid grid, GLOBAL const NodeWord* words, GLOBAL Node* nodes) {
  FOR_ITEMS (i, group, grid.rows * grid.words_per_row) {
    int number = words[i].first;
    for (uint bits = words[i].present; bits != 0; bits &= bits - 1) {
      const Node node = {i % grid.words_per_row * 32 + (int)popcount(~bits & (bits - 1)), i / grid.words_per_row};
      nodes[number++] = node;
    }
  }
}
