// The block operations that each back end writes in its own way; blocks_opencl.cl and product_opencl.cl have the
// others. Blocks are stored by columns that are `stride` apart, tiles by columns of `tile_side`, and `scratch` has room
// for a tile.
#pragma once

#include <complex>

#include "kernels/solver/types.h"

namespace unclip::solver::kernels {

/// How many lanes share the work on one column of a tile.
inline constexpr int lanes_per_column = 1;
/// How many entries of a sparse row a lane asks for before it uses the first.
inline constexpr int loads_at_once = 1;

template <class T>
auto real_part(T a) {
  return std::real(a);
}

template <class T>
T conjugate(T a) {
  return a;
}
template <class T>
std::complex<T> conjugate(std::complex<T> a) {
  return std::conj(a);
}

template <class T>
T times(T a, T b) {
  return a * b;
}
// Without the standard operator's rescue of infinities, which is a call in the innermost loop.
template <class T>
std::complex<T> times(std::complex<T> a, std::complex<T> b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

template <class Scalar>
void pack_slab(Scalar* slab, const Scalar* strip, int rows, int depth, Offset stride) {
  for (int p = 0; p < depth; ++p) {
    FOR_LANES (row, tile_side) slab[p * tile_side + row] = row < rows ? strip[p * stride + row] : Scalar();
  }
}

/// Pads the first `width` columns with zeros, and may do so with the others. Ends with a SYNC.
template <class Scalar>
void load_tile(Scalar* tile, const Scalar* block, int height, int width, Offset stride) {
  pack_slab(tile, block, height, width, stride);
}

/// The tile `at` of a front gains the `part` of a child's update that falls on it. `places` gives the front's row for
/// each of the child's. Ends with a SYNC.
template <class Scalar>
void add_update_part(Scalar* tile, TileBounds at, const Scalar* updates, Front child, TileBounds part,
                     const int* places) {
  for (int column = part.column; column < part.column + part.width; ++column) {
    const Scalar* const source = updates + update_column(child, column);
    Scalar* const target = tile + (places[column] - at.column) * tile_side;
    for (int row = max(part.row, column); row < part.row + part.height; ++row)
      target[places[row] - at.row] += source[row];
  }
}

template <bool Adjoint, class Scalar>
Scalar element_of(const Scalar* tile, int row, int column) {
  return Adjoint ? conjugate(tile[row * tile_side + column]) : tile[column * tile_side + row];
}

// The sums of a Rows x Columns block stay in registers. `b` is taken as its adjoint, or as it is.
template <int Rows, int Columns, bool Adjoint, class Scalar>
void subtract_in_registers(Scalar* tile, const Scalar* a, int height, const Scalar* b, int width, int depth) {
  for (int column = 0; column < width; column += Columns) {
    for (int row = 0; row < height; row += Rows) {
      Scalar sums[Columns][Rows] = {};
      for (int p = 0; p < depth; ++p) {
        UNROLLED for (int j = 0; j < Columns; ++j) {
          const Scalar factor = element_of<Adjoint>(b, p, column + j);
          VECTOR for (int i = 0; i < Rows; ++i) sums[j][i] += times(a[p * tile_side + row + i], factor);
        }
      }
      UNROLLED for (int j = 0; j < Columns; ++j) {
        VECTOR for (int i = 0; i < Rows; ++i) tile[(column + j) * tile_side + row + i] -= sums[j][i];
      }
    }
  }
}

template <bool Adjoint, class Scalar>
void subtract_slabs(Group group, Scalar* tile, const Scalar* a, int height, const Scalar* b, int width, int depth) {
  constexpr int in_16_bytes = 16 / sizeof(Scalar);
  if (group.instructions == InstructionSet::avx512) {
    subtract_in_registers<8 * in_16_bytes, 8, Adjoint>(tile, a, height, b, width, depth);
  } else if (group.instructions == InstructionSet::avx2) {
    subtract_in_registers<4 * in_16_bytes, 4, Adjoint>(tile, a, height, b, width, depth);
  } else {
    subtract_in_registers<2 * in_16_bytes, 4, Adjoint>(tile, a, height, b, width, depth);
  }
}

/// tile -= a b, for tiles that are zero beyond a's `height` rows and b's `width` columns. Ends with a SYNC.
template <class Scalar>
void subtract_tile_product(Group group, Scalar* tile, const Scalar* a, int height, const Scalar* b, int width) {
  subtract_slabs<false>(group, tile, a, height, b, width, tile_side);
}

/// tile -= a b^H, where a is height x depth and b is width x depth. Ends with a SYNC.
template <class Scalar>
void subtract_product(Group group, Scalar* tile, Scalar* /*scratch*/, const Scalar* a, int height, const Scalar* b,
                      int width, int depth, Offset stride) {
  constexpr int slab_depth = 64;
  alignas(64)
      std::byte storage[2][slab_depth * tile_side * sizeof(Scalar)];  // bytes, as complex numbers zero themselves
  auto *slab_a = reinterpret_cast<Scalar*>(storage[0]), *slab_b = reinterpret_cast<Scalar*>(storage[1]);
  for (int first = 0; first < depth; first += slab_depth) {
    const int part = min(slab_depth, depth - first);
    pack_slab(slab_a, a + first * stride, height, part, stride);
    pack_slab(slab_b, b + first * stride, width, part, stride);
    subtract_slabs<true>(group, tile, slab_a, height, slab_b, width, part);
  }
}

// target = scale (tile(:, column) - sum over p < column of tile(:, p) conj(triangle(column, p))).
template <class Scalar, class Real>
void subtract_earlier_columns(Scalar* target, const Scalar* tile, const Scalar* triangle, int column, Real scale) {
  Scalar sums[tile_side];
  VECTOR for (int row = 0; row < tile_side; ++row) sums[row] = tile[column * tile_side + row];
  for (int p = 0; p < column; ++p) {
    const Scalar factor = conjugate(triangle[p * tile_side + column]);
    VECTOR for (int row = 0; row < tile_side; ++row) sums[row] -= times(tile[p * tile_side + row], factor);
  }
  VECTOR for (int row = 0; row < tile_side; ++row) target[row] = sums[row] * scale;
}

/// tile = L, where L L^H = tile. A pivot that is not positive lowers `failure` to first_column + its column.
/// Ends with a SYNC.
template <class Scalar>
void factor_tile(Scalar* tile, Scalar* scratch, int width, int* failure, int first_column) {
  using Real = decltype(real_part(*tile));
  for (int column = 0; column < width; ++column) {
    subtract_earlier_columns(scratch, tile, tile, column, Real(1));
    const Real pivot = real_part(scratch[column]);
    const bool positive = pivot > 0 && std::isfinite(pivot);
    const Real root = positive ? sqrt(pivot) : 1, scale = 1 / root;
    FOR_LANES (row, tile_side) {
      const Scalar below = scratch[row] * scale;
      tile[column * tile_side + row] = row > column ? below : Scalar(row == column ? root : 0);
    }
    if (!positive) atomic_min(failure, first_column + column);
  }
}

/// tile = tile L^-H, for the lower triangle L, which it may spoil. Ends with a SYNC.
template <class Scalar>
void divide_tile(Scalar* tile, Scalar* triangle, int width) {
  for (int column = 0; column < width; ++column) {
    const auto scale = 1 / real_part(triangle[column * tile_side + column]);
    subtract_earlier_columns(tile + column * tile_side, tile, triangle, column, scale);
  }
}

/// The products of each row of a block, tile_side x width, with its row j: one vector for each lane of a column, and
/// they add up to it. Ends with a SYNC.
template <class Scalar>
void multiply_by_row(Scalar* products, const Scalar* block, int width, int j) {
  Scalar even[tile_side] = {}, odd[tile_side] = {};
  const auto add = [&](Scalar* sums, const Scalar* column) {
    VECTOR for (int row = 0; row < tile_side; ++row) sums[row] += times(column[row], column[j]);
  };
  for (int p = 0; p + 1 < width; p += 2) add(even, block + p * tile_side), add(odd, block + (p + 1) * tile_side);
  if (width % 2) add(even, block + (width - 1) * tile_side);
  VECTOR for (int row = 0; row < tile_side; ++row) products[row] = even[row] + odd[row];
}

/// Each row of such a block loses its weight times row j. The weights up to j must be zero, and the block must have
/// room for whole tiles, which may be spoilt. Ends with a SYNC.
template <class Scalar>
void subtract_row_multiples(Scalar* block, int width, int j, const Scalar* weights) {
  Scalar held[tile_side];
  VECTOR for (int row = 0; row < tile_side; ++row) held[row] = weights[row];
  for (int p = 0; p < width; ++p) {
    const Scalar factor = block[p * tile_side + j];
    VECTOR for (int row = 0; row < tile_side; ++row) block[p * tile_side + row] -= times(held[row], factor);
  }
}

}  // namespace unclip::solver::kernels
