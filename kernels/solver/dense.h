// What the host shares with the kernels of the dense Cholesky. Read by both C++ and OpenCL C.
#pragma once

// The factorisation works on tall blocks, which are one strip wide. A solve goes by square blocks of the diagonal, and
// each of those also holds its adjoint, so that both are read along columns.
enum { tall_side = 4 * tile_side, solved_block_side = 8 * tile_side };

// A dense matrix is padded with the identity to whole tiles, and each column with zeros to hold any tall block.
FUNCTION int padded_size(int size) { return (size + tile_side - 1) / tile_side * tile_side; }
FUNCTION Offset padded_stride(int size) { return padded_size(size) + (int)tall_side - tile_side; }

// A tall block loses the product of `strips` strips of L from `first_strip` on.
typedef struct {
  ushort row_strip, column_strip, first_strip, strips;
} DenseUpdate;

// Up to `tall_side` rows of one strip of a dense matrix, of which `gap` are left out after the first tile. The block
// loses the product of `depth` columns of L, which begin `behind` its own. If it is finished, its first tile is the
// diagonal.
typedef struct {
  int row, height, gap, column;
  int behind, depth, is_finished;
} TallBlock;
